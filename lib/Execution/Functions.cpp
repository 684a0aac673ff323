//===- Functions.cpp - Which functions run, and what they need ------------===//

#include "scalpel/Execution/Experiment.h"

#include "scalpel/Support/Sites.h"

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

SetVector<Operation *>
scalpel::collectReachable(ArrayRef<func::FuncOp> roots,
                          const SymbolTable &symbols,
                          ArrayRef<func::FuncOp> barriers) {
  SetVector<Operation *> reached;
  // A root may be a clone, which stands in for the symbol of its name.
  DenseSet<StringAttr> names;
  for (func::FuncOp root : roots)
    if (names.insert(root.getSymNameAttr()).second)
      reached.insert(root);
  for (func::FuncOp barrier : barriers)
    names.insert(barrier.getSymNameAttr());
  // SymbolTable::getSymbolUses gives up at unregistered ops.
  AttrTypeWalker walker;
  walker.addWalk([&](SymbolRefAttr reference) {
    if (names.insert(reference.getRootReference()).second)
      if (Operation *symbol = symbols.lookup(reference.getRootReference()))
        reached.insert(symbol);
  });
  for (size_t next = 0; next < reached.size(); ++next)
    reached[next]->walk(
        [&](Operation *op) { walker.walk(op->getAttrDictionary()); });
  return reached;
}
