//===- Program.cpp - The part of a module that functions need -------------===//
//
// A forked process cannot go on with the host's context: its thread pool has no
// threads there, and switching that off would wait for them. So the program
// moves to a new context, as bytecode.
//
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "scalpel/Execution/ReservedNames.h"
#include "scalpel/Execution/SymbolGraph.h"
#include "scalpel/Support/Decision.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

std::unique_ptr<MLIRContext>
execution::createLoweringContext(MLIRContext *host) {
  if (!PassPipelineInfo::lookup("sparsifier"))
    registerAllPasses();
  DialectRegistry registry;
  host->getDialectRegistry().appendTo(registry);
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerOpenMPDialectTranslation(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}

OwningOpRef<ModuleOp> execution::copyProgram(ArrayRef<func::FuncOp> functions,
                                             const SymbolTable &symbols,
                                             MLIRContext *context) {
  OwningOpRef<ModuleOp> program = ModuleOp::create(symbols.getOp()->getLoc());
  for (Operation *symbol : SymbolGraph(symbols).collectReachable(functions))
    program->push_back(symbol->clone());
  std::string bytecode;
  llvm::raw_string_ostream os(bytecode);
  if (failed(writeBytecodeToFile(*program, os)))
    return nullptr;
  // The reader wants the buffer as aligned as any resource in it.
  auto aligned = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      bytecode.size(), "", llvm::Align(4096));
  llvm::copy(bytecode, aligned->getBufferStart());
  std::string().swap(bytecode);
  return parseSourceString<ModuleOp>(aligned->MemoryBuffer::getBuffer(),
                                     context);
}

LogicalResult execution::checkProgram(ModuleOp module) {
  for (SymbolOpInterface symbol : module.getOps<SymbolOpInterface>())
    if (symbol.getName().starts_with(kReservedPrefix))
      return emitError(symbol.getLoc(), "the name @")
             << symbol.getName() << " starts with the reserved '"
             << kReservedPrefix << "'";
  WalkResult result = module.walk([](Operation *op) -> WalkResult {
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      auto data = dyn_cast<DenseResourceElementsAttr>(attribute.getValue());
      if (data && !data.getRawHandle().getBlob())
        return emitError(op->getLoc(), "the resource '")
               << data.getRawHandle().getKey() << "' has no data";
    }
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

void execution::hideFunctionNames(ModuleOp module) {
  DenseMap<Attribute, StringAttr> newNames;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isDeclaration() ||
        function.getName().starts_with(kEntryPrefix))
      continue;
    auto name =
        StringAttr::get(module.getContext(), "payload." + function.getName());
    newNames[function.getSymNameAttr()] = name;
    function.setSymNameAttr(name);
  }
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FlatSymbolRefAttr reference) -> Attribute {
    StringAttr name = newNames.lookup(reference.getAttr());
    return name ? FlatSymbolRefAttr::get(name) : reference;
  });
  replacer.recursivelyReplaceElementsIn(module);
}
