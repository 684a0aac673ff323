//===- TensorUses.cpp - What a use does to a tensor's buffer --------------===//

#include "TensorUses.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// A tensor that passes through more calls than this is taken to be written.
static constexpr unsigned kMaxCallDepth = 64;

bool TensorUses::takesBuffer(OpOperand &use, unsigned depth) {
  Operation *op = use.getOwner();
  if (!isa<CallOpInterface>(op))
    return isa<BranchOpInterface>(op) || state.bufferizesToMemoryWrite(use);
  auto callee = dyn_cast_if_present<func::FuncOp>(calls.getCallee(op));
  return !isa<func::CallOp>(op) || !callee || callee.isDeclaration() ||
         depth == kMaxCallDepth ||
         !isOnlyRead(callee.getArgument(use.getOperandNumber()), depth + 1);
}

/// Whether its function neither writes to `argument` nor returns it.
bool TensorUses::isOnlyRead(BlockArgument argument, unsigned depth) {
  // A recursion finds the cautious answer here.
  if (auto [entry, isNew] = onlyRead.try_emplace(argument, false); !isNew)
    return entry->second;
  SetVector<Value> views;
  views.insert(argument);
  for (size_t next = 0; next < views.size(); ++next) {
    Value view = views[next];
    for (OpOperand &use : view.getUses()) {
      if (isa<func::ReturnOp>(use.getOwner()) || takesBuffer(use, depth))
        return false;
      views.insert_range(getViews(use));
    }
  }
  return onlyRead[argument] = true;
}

SmallVector<Value, 1> TensorUses::getViews(OpOperand &use) const {
  SmallVector<Value, 1> views;
  if (!isa<CallOpInterface>(use.getOwner()))
    for (auto alias : state.getAliasingValues(use))
      views.push_back(alias.value);
  return views;
}

SetVector<Value> TensorUses::collectViewed(Value value) {
  SetVector<Value> viewed;
  viewed.insert(value);
  for (size_t next = 0; next < viewed.size(); ++next) {
    Value view = viewed[next];
    if (isa<BlockArgument>(view) && view.getParentBlock()->isEntryBlock())
      continue;
    if (auto call = view.getDefiningOp<CallOpInterface>()) {
      for (OpOperand &use : call.getArgOperandsMutable())
        if (isa<TensorType>(use.get().getType()) && takesBuffer(use))
          viewed.insert(use.get());
      continue;
    }
    for (auto alias : state.getAliasingOpOperands(view))
      if (!state.bufferizesToMemoryWrite(*alias.opOperand))
        viewed.insert(alias.opOperand->get());
  }
  return viewed;
}

Value execution::createCopy(OpBuilder &builder, Value tensor) {
  return bufferization::AllocTensorOp::create(
      builder, tensor.getLoc(), cast<RankedTensorType>(tensor.getType()),
      /*dynamicSizes=*/ValueRange(), /*copy=*/tensor);
}

void execution::useCopy(OpOperand &use) {
  OpBuilder builder(use.getOwner());
  if (isa<RankedTensorType>(use.get().getType()))
    use.set(createCopy(builder, use.get()));
}
