//===- Aliases.cpp - Which tensors bufferize to one buffer ----------------===//

#include "Aliases.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// A call with more results is taken to update its arguments.
static constexpr size_t kMaxCallWidth = 256;

/// The cases of a switch past these are not looked into.
static constexpr size_t kMaxChoices = 16;

bool slices::isView(Operation *op) {
  return isa<tensor::ExtractSliceOp, tensor::CastOp, tensor::ExpandShapeOp,
             tensor::CollapseShapeOp>(op);
}

static bool choosesRegion(Operation *op) {
  return isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op);
}

Value slices::getAlias(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isView(op) || isa<tensor::ReshapeOp>(op))
    return use.getOperandNumber() == 0 ? op->getResult(0) : Value();
  if (isa<arith::SelectOp>(op))
    return use.getOperandNumber() != 0 ? op->getResult(0) : Value();
  if (isa<scf::YieldOp>(op) && choosesRegion(op->getParentOp()))
    return op->getParentOp()->getResult(use.getOperandNumber());
  return nullptr;
}

SmallVector<Value, 2> slices::getChoices(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return {};
  Operation *op = result.getOwner();
  if (isa<arith::SelectOp>(op))
    return op->getOperands().drop_front();
  if (isa<tensor::ReshapeOp>(op))
    return {op->getOperand(0)};
  SmallVector<Value, 2> choices;
  if (choosesRegion(op))
    for (Region &region : op->getRegions().take_front(kMaxChoices))
      for (auto yield : region.getOps<scf::YieldOp>())
        choices.push_back(yield.getOperand(result.getResultNumber()));
  return choices;
}

/// Whether a call may compute `result` by updating `argument` in place. Looking
/// into the callee would race with a pass that runs on it, so this goes by
/// type.
static bool mayUpdate(Value argument, Value result) {
  return argument.getType() == result.getType();
}

/// The operands that `op`, which works on tensors, updates.
static MutableArrayRef<OpOperand> getInits(DestinationStyleOpInterface op) {
  // Linalg puts them last, and uniques an attribute each time it is asked.
  if (isa<linalg::LinalgOp>(*op))
    return op->getOpOperands().take_back(op->getNumResults());
  return op.getDpsInitsMutable();
}

/// The interfaces' own look-ups search all of an op's operands.
static bool isAmong(OpOperand &use, MutableArrayRef<OpOperand> operands) {
  return &use >= operands.begin() && &use < operands.end();
}

bool slices::isDestination(OpOperand &use) {
  if (!isa<TensorType>(use.get().getType()))
    return false;
  Operation *op = use.getOwner();
  if (Slice slice = Slice::get(op))
    return slice.isWrite() && &use == &op->getOpOperand(1);
  if (auto style = dyn_cast<DestinationStyleOpInterface>(op))
    return isAmong(use, getInits(style));
  if (auto buffer = dyn_cast<bufferization::ToBufferOp>(op))
    return !buffer.getReadOnly();
  if (isa<CallOpInterface>(op))
    return op->getNumResults() > kMaxCallWidth ||
           llvm::any_of(op->getResults(), [&](Value result) {
             return mayUpdate(use.get(), result);
           });
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  return loop && isAmong(use, loop.getInitsMutable());
}

Value slices::getBufferSource(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return nullptr;
  Operation *op = result.getOwner();
  if (isView(op))
    return op->getOperand(0);
  if (Slice slice = Slice::get(op); slice.isWrite())
    return slice.getContainer();
  if (auto style = dyn_cast<DestinationStyleOpInterface>(op))
    return getInits(style)[result.getResultNumber()].get();
  if (isa<CallOpInterface>(op))
    for (Value argument :
         llvm::reverse(op->getOperands().take_back(kMaxCallWidth)))
      if (mayUpdate(argument, result))
        return argument;
  if (isa<scf::WhileOp>(op) && result.getResultNumber() < op->getNumOperands())
    return op->getOperand(result.getResultNumber());
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  std::optional<ResultRange> carried =
      loop ? loop.getLoopResults() : std::nullopt;
  if (!carried || carried->empty())
    return nullptr;
  size_t index = result.getResultNumber() - carried->front().getResultNumber();
  return index < carried->size() ? loop.getInitsMutable()[index].get()
                                 : nullptr;
}

Slice slices::findReadUnder(Value value) {
  for (size_t step = 0; value && step < kMaxBufferSources; ++step) {
    if (Slice slice = Slice::get(value.getDefiningOp()); slice.isRead())
      return slice;
    value = getBufferSource(value);
  }
  return {};
}
