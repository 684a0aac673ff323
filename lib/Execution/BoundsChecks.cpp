//===- BoundsChecks.cpp - Checking accesses at run time -------------------===//

#include "BoundsChecks.h"

#include "scalpel/Support/Decision.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Whether the slice `op` has no element, or null for another op. Such a slice
/// may start anywhere, as that of a spare thread does.
static Value createEmptinessTest(OpBuilder &builder, Operation *op) {
  if (!isa<tensor::ExtractSliceOp, tensor::InsertSliceOp, memref::SubViewOp>(
          op))
    return nullptr;
  ImplicitLocOpBuilder b(op->getLoc(), builder);
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  Value zero = arith::ConstantIndexOp::create(b, 0);
  Value isEmpty = arith::ConstantIntOp::create(
      b, b.getI1Type(), -int(llvm::is_contained(slice.getStaticSizes(), 0)));
  for (Value size : slice.getSizes())
    isEmpty = arith::OrIOp::create(
        b, isEmpty,
        arith::CmpIOp::create(b, arith::CmpIPredicate::eq, size, zero));
  return isEmpty;
}

/// Lets the assertions between `excuse` and `end` pass where it holds.
static void waiveChecks(Value excuse, Operation *end) {
  for (Operation *op = excuse.getDefiningOp(); op != end;
       op = op->getNextNode())
    if (auto check = dyn_cast<cf::AssertOp>(op)) {
      OpBuilder builder(op);
      check.getArgMutable().set(
          arith::OrIOp::create(builder, op->getLoc(), check.getArg(), excuse));
    }
}

void execution::addBoundsChecks(func::FuncOp function) {
  function.getContext()
      ->loadDialect<affine::AffineDialect, arith::ArithDialect,
                    cf::ControlFlowDialect, index::IndexDialect,
                    memref::MemRefDialect, scf::SCFDialect,
                    tensor::TensorDialect>();
  // The line that a failed assertion prints is all that the user sees of it.
  auto describe = [](Operation *op, StringRef problem) {
    std::string place;
    if (auto position = op->getLoc()->findInstanceOf<FileLineColLoc>())
      place = concatText(" on line ", position.getLine());
    return concatText("'", op->getName(), "'", place, ": ", problem);
  };
  SmallVector<RuntimeVerifiableOpInterface> ops;
  function.walk([&](RuntimeVerifiableOpInterface op) { ops.push_back(op); });
  for (RuntimeVerifiableOpInterface op : ops) {
    OpBuilder builder(op);
    Value isEmpty = createEmptinessTest(builder, op);
    op.generateRuntimeVerification(builder, op.getLoc(), describe);
    if (isEmpty)
      waiveChecks(isEmpty, op);
  }
}
