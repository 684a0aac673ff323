//===- Sites.cpp - Finding sites and following them -----------------------===//

#include "scalpel/Support/Sites.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;

bool OpList::insert(Operation *op) {
  if (!positions.try_emplace(op, ops.size()).second)
    return false;
  ops.push_back(op);
  return true;
}

void OpList::remove(Operation *op) {
  auto found = positions.find(op);
  if (found == positions.end())
    return;
  ops[found->second] = nullptr;
  positions.erase(found);
}

Operation *OpList::takeFirst() {
  while (first < ops.size()) {
    if (Operation *op = ops[first++]) {
      positions.erase(op);
      return op;
    }
  }
  return nullptr;
}

SmallVector<Operation *> OpList::takeAll() {
  SmallVector<Operation *> all;
  llvm::copy_if(ArrayRef(ops).drop_front(first), std::back_inserter(all),
                [](Operation *op) { return op != nullptr; });
  *this = OpList();
  return all;
}

OpList scalpel::collectSites(ArrayRef<Operation *> targets,
                             function_ref<bool(Operation *)> isSite) {
  OpList sites;
  // Repeated and nested targets are walked once.
  DenseSet<Operation *> walked;
  for (Operation *target : targets) {
    if (isSite(target)) {
      sites.insert(target);
      continue;
    }
    target->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isSite(op))
        sites.insert(op);
      else if (op->getNumRegions() != 0 && !walked.insert(op).second)
        return WalkResult::skip();
      return WalkResult::advance();
    });
  }
  return sites;
}

ErasureGuard::ErasureGuard(RewriterBase &rewriter, ArrayRef<OpList *> lists)
    : ForwardingListener(rewriter.getListener()), rewriter(rewriter),
      previous(rewriter.getListener()), lists(lists) {
  rewriter.setListener(this);
}

ErasureGuard::~ErasureGuard() { rewriter.setListener(previous); }

void ErasureGuard::notifyOperationErased(Operation *op) {
  for (OpList *list : lists)
    list->remove(op);
  ForwardingListener::notifyOperationErased(op);
}

void scalpel::eraseUnusedProducers(
    RewriterBase &rewriter, ValueRange values,
    function_ref<void(Operation *, SmallVectorImpl<Value> &)> release) {
  llvm::SmallSetVector<Operation *, 8> pending;
  auto addProducers = [&](ValueRange range) {
    for (Value value : range)
      if (Operation *producer = value.getDefiningOp())
        pending.insert(producer);
  };
  addProducers(values);
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (release) {
      SmallVector<Value> released;
      release(op, released);
      addProducers(released);
    }
    // Asking a slice for its effects would cost as much as erasing it.
    if (!op->use_empty() ||
        !(isa<tensor::ExtractSliceOp, tensor::InsertSliceOp, memref::SubViewOp>(
              op) ||
          wouldOpBeTriviallyDead(op)))
      continue;
    addProducers(op->getOperands());
    visitUsedValuesDefinedAbove(
        op->getRegions(), [&](OpOperand *use) { addProducers(use->get()); });
    rewriter.eraseOp(op);
  }
}
