//===- Branches.cpp - Bufferizing a region of several blocks --------------===//
//
// A write, a call and a branch each take over the buffer of their operand. If
// they do so only where no view of it is live, then what they produce shares
// its buffer with nothing, and only views need to be followed.
//
//===----------------------------------------------------------------------===//

#include "Branches.h"

#include "BufferGuards.h"

#include "mlir/Analysis/Liveness.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {
/// The uses in a region that take over a buffer.
class Takers {
public:
  Takers(Region &region, bufferization::AnalysisState &state);

  /// Those that take one which is still needed.
  SmallVector<OpOperand *> findEarly() const;

private:
  bool isNeededAfter(Value view, OpOperand &taker,
                     const Liveness &liveness) const;

  Region &region;
  SmallVector<OpOperand *> uses;
  /// Each class is a tensor and its views, as opaque pointers.
  llvm::EquivalenceClasses<void *> views;
};
} // namespace

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

Takers::Takers(Region &region, bufferization::AnalysisState &state)
    : region(region) {
  region.walk([&](Operation *op) {
    // A callee may return one argument twice.
    if (isa<CallOpInterface>(op)) {
      auto tensors = llvm::make_filter_range(op->getResults(), isTensor);
      for (Value result : tensors)
        views.unionSets((*tensors.begin()).getAsOpaquePointer(),
                        result.getAsOpaquePointer());
    }
    for (OpOperand &use : op->getOpOperands()) {
      if (!isTensor(use.get()))
        continue;
      void *tensor = use.get().getAsOpaquePointer();
      views.insert(tensor);
      if (isa<CallOpInterface, BranchOpInterface>(op) ||
          state.bufferizesToMemoryWrite(use))
        uses.push_back(&use);
      else
        for (auto alias : state.getAliasingValues(use))
          views.unionSets(tensor, alias.value.getAsOpaquePointer());
    }
  });
}

bool Takers::isNeededAfter(Value view, OpOperand &taker,
                           const Liveness &liveness) const {
  Operation *op = taker.getOwner();
  Region *home = view.getParentRegion();
  // Bufferization can be trusted with what never leaves a nested region.
  if (region.isProperAncestor(home))
    return false;
  if (home != &region || op->getParentRegion() != &region)
    return true;

  auto branch = dyn_cast<BranchOpInterface>(op);
  std::optional<BlockArgument> target =
      branch ? branch.getSuccessorBlockArgument(taker.getOperandNumber())
             : std::nullopt;
  auto isRival = [&](OpOperand &use) {
    if (&use == &taker || !op->isAncestor(use.getOwner()))
      return false;
    return !target || branch.getSuccessorBlockArgument(use.getOperandNumber())
                              ->getOwner() == target->getOwner();
  };
  if (llvm::any_of(view.getUses(), isRival))
    return true;
  if (target)
    return liveness.getLiveIn(target->getOwner()).contains(view);
  bool isInBlock = view.getParentBlock() == op->getBlock();
  if (isInBlock && view.getDefiningOp() &&
      op->isBeforeInBlock(view.getDefiningOp()))
    return false;
  return (isInBlock || liveness.getLiveIn(op->getBlock()).contains(view)) &&
         !liveness.isDeadAfter(view, op);
}

SmallVector<OpOperand *> Takers::findEarly() const {
  if (uses.empty())
    return {};
  Liveness liveness(region.getParentOp());
  return llvm::filter_to_vector(uses, [&](OpOperand *use) {
    return llvm::any_of(
        views.members(use->get().getAsOpaquePointer()), [&](void *view) {
          return isNeededAfter(Value::getFromOpaquePointer(view), *use,
                               liveness);
        });
  });
}

void execution::copyTensorsInUse(Region &region,
                                 bufferization::AnalysisState &state) {
  for (OpOperand *use : Takers(region, state).findEarly()) {
    OpBuilder builder(use->getOwner());
    if (isa<RankedTensorType>(use->get().getType()))
      use->set(createCopy(builder, use->get()));
  }
}
