//===- Base.td - Base classes of Scalpel's ops -------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_BASE
#define SCALPEL_TRANSFORMOPS_BASE

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def RejectsUnknownOptions : NativeOpTrait<"RejectsUnknownOptions"> {
  let cppNamespace = "::mlir::scalpel";
}

class Scalpel_Op<string mnemonic, list<Trait> traits = []>
    : Op<Transform_Dialect, mnemonic, traits # [RejectsUnknownOptions]> {
  let cppNamespace = "::mlir::scalpel";
}

// An op that defines `apply` and `getEffects`.
class Scalpel_TransformOp<string mnemonic, list<Trait> traits = []>
    : Scalpel_Op<mnemonic, traits # [
        DeclareOpInterfaceMethods<TransformOpInterface>,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

// An op that changes the payload, and reads its operands without consuming
// them. It defines `apply`.
class Scalpel_RewriteOp<string mnemonic, list<Trait> traits = []>
    : Scalpel_TransformOp<mnemonic, traits> {
  let extraClassDefinition = [{
    void $cppClass::getEffects(
        ::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      ::mlir::transform::onlyReadsHandle(getOperation()->getOpOperands(), effects);
      ::mlir::transform::producesHandle(getOperation()->getOpResults(), effects);
      ::mlir::transform::modifiesPayload(effects);
    }
  }];
}

// An op that rewrites the sites in a handle and returns the changed ops.
class Scalpel_SiteRewriteOp<string mnemonic> : Scalpel_RewriteOp<mnemonic> {
  let arguments = (ins TransformHandleTypeInterface:$targets,
                       UnitAttr:$require_change);
  let results = (outs TransformHandleTypeInterface:$changed);
  let assemblyFormat =
      "$targets attr-dict `:` functional-type(operands, results)";
}

// A pattern set. It defines `populatePatterns`.
class Scalpel_PatternSetOp<string name>
    : Scalpel_Op<"apply_patterns." # name,
                 [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let assemblyFormat = "attr-dict";
}

#endif // SCALPEL_TRANSFORMOPS_BASE
