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

bool BoundsHorizon::stopsAt(Value value) {
  if (!canAfford(value))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op)
    return false;
  // Its result would prove that it has iterations.
  if (isa<scf::ForOp>(op))
    return true;
  if (isa<scf::IfOp>(op))
    choices.push_back(op);
  return !onlyDefines(op) && llvm::any_of(choices, [&](Operation *choice) {
    return choice->isProperAncestor(op);
  });
}
