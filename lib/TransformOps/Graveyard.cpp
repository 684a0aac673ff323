//===- Graveyard.cpp - Erased ops that a loop may still visit -------------===//

#include "Graveyard.h"

#include "Handles.h"

#include "scalpel/Support/Ancestors.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::scalpel;

Graveyard::~Graveyard() {
  for (Operation *op : unlinked)
    op->destroy();
}

Graveyard *Graveyard::getIfNeeded(transform::TransformState &state) {
  SmallVector<Operation *> running = getRunningOps(state);
  bool isInWalk =
      llvm::any_of(running, llvm::IsaAndPresentPred<transform::ForeachMatchOp>);
  if (!isInWalk &&
      llvm::none_of(running, llvm::IsaAndPresentPred<transform::ForeachOp>))
    return nullptr;
  auto &graveyard = getOrAddExtension<Graveyard>(state);
  graveyard.isInWalk = isInWalk;
  return &graveyard;
}

/// Tells `listener` that `op` goes, and before that, of all that is inside it.
static void announceErasure(RewriterBase::Listener &listener, Operation *op) {
  op->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *inner) {
    for (Region &region : inner->getRegions())
      for (Block &block : region)
        listener.notifyBlockErased(&block);
    listener.notifyOperationErased(inner);
  });
}

void Graveyard::bury(RewriterBase &rewriter, Operation *op) {
  if (auto *listener =
          dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener()))
    announceErasure(*listener, op);
  if (op->getBlock() && rewriter.getInsertionPoint() == op->getIterator())
    rewriter.setInsertionPointAfter(op);

  op->dropAllUses();
  for (BlockOperand &successor : op->getBlockOperands())
    successor.drop();
  op->walk([&](Operation *inner) {
    for (OpOperand &use : inner->getOpOperands())
      if (Value value = use.get();
          value && (inner == op ||
                    !op->isAncestor(value.getParentBlock()->getParentOp())))
        use.set(plot.addArgument(value.getType(), inner->getLoc()));
  });

  if (!op->getBlock()) {
    plot.push_back(op);
  } else if (isInWalk) {
    unlinkForWalk(op);
    unlinked.insert(op);
  } else {
    op->moveBefore(&plot, plot.end());
  }
}

bool Graveyard::holds(Operation *op) const {
  op = getOutermostOp(op);
  return op->getBlock() == &plot || unlinked.contains(op);
}

SmallVector<Operation *> scalpel::getLiveOps(transform::TransformState &state,
                                             Value handle) {
  SmallVector<Operation *> ops = llvm::to_vector(state.getPayloadOps(handle));
  if (auto *graveyard = state.getExtension<Graveyard>())
    llvm::erase_if(ops, [&](Operation *op) { return graveyard->holds(op); });
  return ops;
}

SmallVector<Value> scalpel::getLiveValues(transform::TransformState &state,
                                          Value handle) {
  SmallVector<Value> values = llvm::to_vector(state.getPayloadValues(handle));
  if (auto *graveyard = state.getExtension<Graveyard>())
    llvm::erase_if(values, [&](Value value) {
      Operation *owner = getOwner(value);
      return !owner || graveyard->holds(owner);
    });
  return values;
}
