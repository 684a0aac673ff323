//===- Erasure.cpp - Erasing ops, and keeping track of that ---------------===//

#include "scalpel/Support/Erasure.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;

void ErasureGuard::notifyOperationErased(Operation *op) {
  for (OpList *list : lists)
    list->remove(op);
  ForwardingListener::notifyOperationErased(op);
}

void scalpel::eraseUnusedProducers(
    RewriterBase &rewriter, ValueRange values,
    function_ref<bool(Operation *, SmallVectorImpl<Value> &)> release) {
  llvm::SmallSetVector<Operation *, 8> pending;
  auto addProducers = [&](ValueRange range) {
    for (Value value : range)
      if (Operation *producer = value.getDefiningOp())
        pending.insert(producer);
  };
  addProducers(values);
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    SmallVector<Value> released;
    bool isPure = release && release(op, released);
    addProducers(released);
    if (!op->use_empty() || !(isPure || wouldOpBeTriviallyDead(op)))
      continue;
    addProducers(op->getOperands());
    visitUsedValuesDefinedAbove(
        op->getRegions(), [&](OpOperand *use) { addProducers(use->get()); });
    rewriter.eraseOp(op);
  }
}
