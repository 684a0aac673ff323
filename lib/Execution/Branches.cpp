//===- Branches.cpp - Bufferizing a region of several blocks --------------===//
//
// A write and a branch each take over the buffer of their operand. If they do
// so only where no view of it is live, then what they produce shares its buffer
// with nothing, and only views need to be followed.
//
//===----------------------------------------------------------------------===//

#include "Branches.h"

#include "mlir/Analysis/Liveness.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

namespace {
/// The tensors of a region, and the uses that take over their buffers.
class Buffers {
public:
  Buffers(Region &region, TensorUses &uses);

  /// The uses that take one which is still needed.
  SmallVector<OpOperand *> findEarly() const;

private:
  bool isNeededAfter(Value view, OpOperand &taker,
                     const Liveness &liveness) const;

  Region &region;
  SmallVector<OpOperand *> takers;
  /// Each class is a tensor and its views, as opaque pointers.
  llvm::EquivalenceClasses<void *> views;
};
} // namespace

Buffers::Buffers(Region &region, TensorUses &uses) : region(region) {
  region.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands()) {
      if (!isa<TensorType>(use.get().getType()))
        continue;
      void *tensor = use.get().getAsOpaquePointer();
      views.insert(tensor);
      if (uses.takesBuffer(use))
        takers.push_back(&use);
      else
        for (Value view : uses.getViews(use))
          views.unionSets(tensor, view.getAsOpaquePointer());
    }
  });
}

/// Whether `view` holds contents from before `op` that a later op uses.
static bool isLiveAfter(Value view, Operation *op, const Liveness &liveness) {
  Block *block = op->getBlock();
  if (view.getParentBlock() != block)
    return liveness.getLiveIn(block).contains(view) &&
           !liveness.isDeadAfter(view, op);
  Operation *producer = view.getDefiningOp();
  return (!producer || producer->isBeforeInBlock(op)) &&
         !liveness.isDeadAfter(view, op);
}

bool Buffers::isNeededAfter(Value view, OpOperand &taker,
                            const Liveness &liveness) const {
  Operation *op = taker.getOwner();
  Region *home = view.getParentRegion();
  // Bufferization can be trusted with what never leaves a nested region.
  if (region.isProperAncestor(home))
    return false;
  if (home != &region)
    return true;

  auto branch = dyn_cast<BranchOpInterface>(op);
  auto getTarget = [&](OpOperand &use) {
    return branch ? branch.getSuccessorBlockArgument(use.getOperandNumber())
                        ->getOwner()
                  : nullptr;
  };
  Block *target = getTarget(taker);
  if (llvm::any_of(view.getUses(), [&](OpOperand &use) {
        return &use != &taker && op->isAncestor(use.getOwner()) &&
               getTarget(use) == target;
      }))
    return true;
  if (target && target->getParent() == &region)
    return liveness.getLiveIn(target).contains(view);
  for (; op->getParentRegion() != &region; op = op->getParentOp()) {
    bool runsOnce = isa<scf::IfOp, scf::IndexSwitchOp>(op->getParentOp());
    if (!runsOnce || isLiveAfter(view, op, liveness))
      return true;
  }
  return isLiveAfter(view, op, liveness);
}

SmallVector<OpOperand *> Buffers::findEarly() const {
  if (takers.empty())
    return {};
  Liveness liveness(region.getParentOp());
  return llvm::filter_to_vector(takers, [&](OpOperand *use) {
    return llvm::any_of(
        views.members(use->get().getAsOpaquePointer()), [&](void *view) {
          return isNeededAfter(Value::getFromOpaquePointer(view), *use,
                               liveness);
        });
  });
}

void execution::copyTensorsInUse(Region &region, TensorUses &uses) {
  for (OpOperand *use : Buffers(region, uses).findEarly())
    useCopy(*use);
}
