//===- DroppedDims.cpp - The dimensions that a subview drops --------------===//

#include "scalpel/Support/DroppedDims.h"

using namespace mlir;
using namespace mlir::scalpel;

Decision<llvm::SmallBitVector>
scalpel::findDroppedDims(memref::SubViewOp subview) {
  ArrayRef<int64_t> sizes = subview.getStaticSizes();
  MemRefType type = subview.getType();
  llvm::SmallBitVector dropped(sizes.size());
  if (type.getShape().size() == sizes.size())
    return dropped;

  Decision<Layout> source = Layout::of(subview.getSourceType());
  Decision<Layout> result = Layout::of(type);
  if (!source || !result)
    return (source ? result : source).getRefusal();
  size_t kept = 0;
  for (const auto &[dim, size, step, stride] :
       llvm::enumerate(sizes, subview.getStaticStrides(), source->strides)) {
    if (kept < result->sizes.size() && result->sizes[kept] == size &&
        result->strides[kept] == ExtentMath().multiply(stride, step))
      ++kept;
    else if (size == 1)
      dropped.set(dim);
  }
  if (kept != result->sizes.size())
    return Refusal("the sizes and the strides of ", type,
                   " disagree on which dimensions the subview drops");
  return dropped;
}

bool scalpel::isGuessedRight(const Layout &full,
                             const llvm::SmallBitVector &dropped,
                             ArrayRef<int64_t> reference) {
  // MLIR drops a unit dimension whenever fewer strides of that value remain.
  Layout meant = full.drop(dropped);
  Extents left(reference);
  llvm::SmallBitVector guess(dropped.size());
  for (const auto &[dim, size, stride] :
       llvm::enumerate(full.sizes, reference)) {
    if (size != 1)
      continue;
    auto surplus =
        llvm::count(left, stride) - llvm::count(meant.strides, stride);
    if (surplus < 0)
      return false;
    if (surplus > 0) {
      left.erase(llvm::find(left, stride));
      guess.set(dim);
    }
  }
  Layout read = full.drop(guess);
  return read.sizes == meant.sizes && read.strides == meant.strides;
}
