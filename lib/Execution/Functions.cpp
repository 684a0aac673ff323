//===- Functions.cpp - Which functions run --------------------------------===//

#include "scalpel/Execution/Experiment.h"

#include "scalpel/Support/Sites.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;

SmallVector<func::FuncOp>
scalpel::collectFunctions(ArrayRef<Operation *> targets) {
  DenseSet<Operation *> named(targets.begin(), targets.end());
  OpList sites = collectSites(targets, [&](Operation *op) {
    auto function = dyn_cast<func::FuncOp>(op);
    return function && !function.isDeclaration() &&
           (named.contains(op) || function.isPublic());
  });
  return llvm::map_to_vector(sites.takeAll(), llvm::CastTo<func::FuncOp>);
}

SmallVector<func::FuncOp>
scalpel::dropCallees(ArrayRef<func::FuncOp> functions) {
  // Any other mention of a function does not show that it runs.
  SetVector<Operation *> called;
  for (func::FuncOp function : functions)
    if (function.isPublic() &&
        isa_and_present<ModuleOp>(function->getParentOp()))
      called.insert(function);
  SymbolTableCollection symbols;
  for (size_t next = 0; next < called.size(); ++next)
    called[next]->walk([&](func::CallOp call) {
      if (Operation *callee =
              symbols.lookupNearestSymbolFrom(call, call.getCalleeAttr()))
        called.insert(callee);
    });
  SmallVector<func::FuncOp> kept;
  for (func::FuncOp function : functions)
    if (function.isPublic() || !called.contains(function))
      kept.push_back(function);
  return kept;
}
