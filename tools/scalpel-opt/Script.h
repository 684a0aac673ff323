//===- Script.h - A transform script, kept out of the payload ---*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_SCRIPT_H
#define SCALPEL_TOOLS_SCALPELOPT_SCRIPT_H

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::scalpel::opt {

class ScriptLibrary;

class Script {
public:
  /// Parses `text`, and takes the sequences that it only declares from
  /// `library`.
  static FailureOr<Script> parse(llvm::MemoryBufferRef text,
                                 const ScriptLibrary &library,
                                 MLIRContext *context);

  ModuleOp getModule() const { return *module; }

  /// Runs the entry point on `targets`, which are `payload` or ops inside it.
  LogicalResult apply(Operation *payload, ArrayRef<Operation *> targets) const;

private:
  Script(OwningOpRef<ModuleOp> module, transform::NamedSequenceOp entry)
      : module(std::move(module)), entry(entry) {}

  OwningOpRef<ModuleOp> module;
  /// Takes the payload, then the targets.
  transform::NamedSequenceOp entry;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_SCRIPT_H
