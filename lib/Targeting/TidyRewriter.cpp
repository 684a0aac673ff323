//===- TidyRewriter.cpp - Clearing up after one pattern -------------------===//

#include "TidyRewriter.h"

#include "scalpel/Support/Ancestors.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::targeting;

TidyRewriter::TidyRewriter(MLIRContext *context, OpBuilder::Listener *listener,
                           Erase erase)
    : PatternRewriter(context), watcher(listener), erase(erase) {
  setListener(&watcher);
}

void TidyRewriter::begin(Operation *root) {
  watcher.payload = getOutermostOp(root);
}

void TidyRewriter::eraseLeftovers() {
  watcher.announceWithheld();
  // Erasing an op makes suspects of its producers in turn.
  while (Operation *op = watcher.suspects.takeFirst())
    if (op->getNumResults() != 0 && op->getBlock() && isOpTriviallyDead(op))
      eraseOp(op);
  watcher.created.clear();
}

/// Whether `op` is a broadcast to its source's own type.
static bool isIdleBroadcast(Operation *op) {
  auto broadcast = dyn_cast<vector::BroadcastOp>(op);
  return broadcast && broadcast.getSourceType() == broadcast.getType();
}

void TidyRewriter::replaceOp(Operation *op, ValueRange values) {
  PatternRewriter::replaceOp(op,
                             isIdleBroadcast(op) ? op->getOperands() : values);
}

void TidyRewriter::replaceOp(Operation *op, Operation *newOp) {
  if (isIdleBroadcast(op))
    replaceOp(op, op->getOperands());
  else
    PatternRewriter::replaceOp(op, newOp);
}

void TidyRewriter::eraseOp(Operation *op) {
  if (erase)
    erase(*this, op);
  else
    PatternRewriter::eraseOp(op);
}

void TidyRewriter::startOpModification(Operation *op) {
  // A replacement says which operand goes. Looking at them all would be
  // quadratic for an op that returns every rewritten value.
  if (!replacingUses)
    watcher.suspectProducers(op->getOperands());
}

void TidyRewriter::replaceAllUsesWith(Value from, Value to) {
  replaceUsesWithIf(from, to, [](OpOperand &) { return true; }, nullptr);
}

void TidyRewriter::replaceUsesWithIf(Value from, Value to,
                                     function_ref<bool(OpOperand &)> functor,
                                     bool *allUsesReplaced) {
  if (!from.use_empty())
    watcher.suspectProducers(from);
  llvm::SaveAndRestore replacing(replacingUses, true);
  PatternRewriter::replaceUsesWithIf(from, to, functor, allUsesReplaced);
}

void TidyRewriter::Watcher::announceWithheld() {
  SmallVector<Operation *> found;
  while (Operation *holder = holders.takeFirst())
    holder->walk([&](Operation *op) {
      if (withheld.erase(op))
        found.push_back(op);
      return withheld.empty() ? WalkResult::interrupt() : WalkResult::advance();
    });
  withheld.clear();
  for (Operation *op : found)
    ForwardingListener::notifyOperationInserted(op, /*previous=*/{});
}

void TidyRewriter::Watcher::suspectProducers(ValueRange values) {
  for (Value value : values)
    if (Operation *producer = value ? value.getDefiningOp() : nullptr)
      suspects.insert(producer);
}

/// What replaces an unused op is unused too, but is the result that was wanted.
void TidyRewriter::Watcher::spareIfNew(ValueRange replacements) {
  for (Value value : replacements)
    if (value && created.contains(value.getDefiningOp()))
      suspects.remove(value.getDefiningOp());
}

void TidyRewriter::Watcher::notifyOperationInserted(Operation *op,
                                                    InsertPoint previous) {
  if (withheld.erase(op))
    previous = {};
  if (!previous.isSet() && getOutermostOp(op) != payload) {
    withheld.insert(op);
    return;
  }
  if (!previous.isSet() && op->getNumRegions() != 0)
    holders.insert(op);
  // An op that has a previous place was only moved, and one inside a new op may
  // be the copy of an op that was dead before.
  if (!previous.isSet() && created.insert(op).second &&
      !created.contains(op->getParentOp()))
    suspects.insert(op);
  ForwardingListener::notifyOperationInserted(op, previous);
}

void TidyRewriter::Watcher::notifyOperationReplaced(Operation *op,
                                                    Operation *newOp) {
  spareIfNew(newOp->getResults());
  ForwardingListener::notifyOperationReplaced(op, newOp);
}

void TidyRewriter::Watcher::notifyOperationReplaced(Operation *op,
                                                    ValueRange values) {
  spareIfNew(values);
  ForwardingListener::notifyOperationReplaced(op, values);
}

void TidyRewriter::Watcher::notifyOperationErased(Operation *op) {
  suspectProducers(op->getOperands());
  suspects.remove(op);
  created.erase(op);
  holders.remove(op);
  if (!withheld.erase(op))
    ForwardingListener::notifyOperationErased(op);
}
