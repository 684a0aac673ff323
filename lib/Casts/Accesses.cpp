//===- Accesses.cpp - Users that take a memref of any type ----------------===//
//
// No interface says that an operand's type is free to change, so the ops for
// which that is known are listed here. Any other op keeps its type by a cast.
//
//===----------------------------------------------------------------------===//

#include "Accesses.h"

#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

/// Each operand that changes is compared with all the others, so an op with
/// more than this many keeps its types.
static constexpr unsigned kMaxOperands = 256;

/// Whether the operands of `op` agree on each loop's length once `memref` has
/// `sizes`. In a branch that is never taken, they need not.
static bool loopsAgree(linalg::LinalgOp op, Value memref,
                       ArrayRef<int64_t> sizes) {
  Extents lengths(op.getNumLoops(), ShapedType::kDynamic);
  for (auto [operand, map] :
       llvm::zip(op->getOpOperands(), op.getIndexingMapsArray())) {
    if (!map.isProjectedPermutation())
      return false;
    for (auto [dim, size] : llvm::enumerate(
             operand.get() == memref ? sizes : op.getShape(&operand))) {
      int64_t &length = lengths[map.getDimPosition(dim)];
      if (ShapedType::isDynamic(length))
        length = size;
      else if (ShapedType::isStatic(size) && size != length)
        return false;
    }
  }
  return true;
}

bool casts::isAccessThatAccepts(OpOperand &use, const Layout &layout) {
  Operation *user = use.getOwner();
  if (isa<memref::LoadOp, memref::DimOp, memref::RankOp, memref::PrefetchOp,
          memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(user))
    return true;
  if (auto store = dyn_cast<memref::StoreOp>(user))
    return &use == &store.getMemrefMutable();
  if (isa<memref::CopyOp>(user))
    return llvm::all_of(user->getOperandTypes(), [&](Type type) {
      auto ranked = dyn_cast<MemRefType>(type);
      return !ranked ||
             succeeded(verifyCompatibleShape(ranked.getShape(), layout.sizes));
    });

  // Vectors are read and written as adjacent elements.
  bool hasUnitStride = layout.strides.empty() || layout.strides.back() == 1;
  if (isa<vector::LoadOp, vector::StoreOp, VectorTransferOpInterface>(user))
    return hasUnitStride;
  if (auto read = dyn_cast<affine::AffineReadOpInterface>(user))
    return hasUnitStride || !isa<VectorType>(read.getValue().getType());
  if (auto write = dyn_cast<affine::AffineWriteOpInterface>(user))
    return write.getValueToStore() != use.get() &&
           (hasUnitStride ||
            !isa<VectorType>(write.getValueToStore().getType()));

  // Some other structured ops want their operands' shapes to be identical.
  if (isa<linalg::GenericOp, linalg::FillOp, linalg::CopyOp,
          linalg::ContractionOpInterface>(user))
    if (auto structured = dyn_cast<linalg::LinalgOp>(user))
      return user->getNumOperands() <= kMaxOperands &&
             loopsAgree(structured, use.get(), layout.sizes);
  return false;
}
