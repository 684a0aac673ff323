//===- BoundsHorizon.cpp - How far ValueBounds may look -------------------===//

#include "BoundsHorizon.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::scalpel::slices;

/// Takes from the budget what it costs ValueBounds to look through `value`, and
/// tells whether that was enough. ValueBounds composes an affine.apply with all
/// that feed it in one go, however deep they go, and even if they form a cycle.
bool BoundsHorizon::canAfford(Value value) {
  if (--budget < 0)
    return false;
  auto apply = value.getDefiningOp<affine::AffineApplyOp>();
  return !apply || llvm::all_of(apply.getMapOperands(), [&](Value operand) {
    return !operand.getDefiningOp<affine::AffineApplyOp>() ||
           canAfford(operand);
  });
}

/// Whether the bounds on the results of `op` imply nothing of its operands.
/// Those of a `dim` op do: they say that a size is not negative.
static bool onlyDefines(Operation *op) {
  return isa_and_present<arith::ArithDialect>(op->getDialect()) ||
         isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp,
             tensor::EmptyOp, tensor::ExtractSliceOp, scf::IfOp,
             DestinationStyleOpInterface>(op);
}

/// Whether `op` has a constant so large that it may be there to wrap around.
static bool mayWrap(Operation *op) {
  return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) &&
         llvm::any_of(op->getOperands(), [](Value operand) {
           return !llvm::isInt<32>(getConstantIntValue(operand).value_or(0));
         });
}

bool BoundsHorizon::stopsAt(Value value) {
  if (!canAfford(value))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op)
    return false;
  // The result of a loop would prove that it has iterations.
  if (isa<scf::ForOp>(op) || mayWrap(op))
    return true;
  if (isa<scf::IfOp, arith::SelectOp>(op))
    choices.push_back(op);
  // Out of bounds these give poison, which a choice is free to drop.
  if (isa<affine::AffineLinearizeIndexOp, affine::AffineDelinearizeIndexOp>(op))
    return !choices.empty();
  return !onlyDefines(op) && llvm::any_of(choices, [&](Operation *choice) {
    return choice->isProperAncestor(op);
  });
}
