//===- DroppedDims.h - The dimensions that a subview drops ------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_DROPPEDDIMS_H
#define SCALPEL_SUPPORT_DROPPEDDIMS_H

#include "scalpel/Support/Decision.h"
#include "scalpel/Support/Strides.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::scalpel {

/// The dimensions of its source that `subview` drops. Unlike the op's own
/// `getDroppedDims`, this never picks a unit dimension that would move the
/// others, which happens there when strides are dynamic.
inline Decision<llvm::SmallBitVector>
findDroppedDims(memref::SubViewOp subview) {
  ArrayRef<int64_t> sizes = subview.getStaticSizes();
  MemRefType type = subview.getType();
  llvm::SmallBitVector dropped(sizes.size());
  if (type.getRank() == static_cast<int64_t>(sizes.size()))
    return dropped;

  SmallVector<int64_t> sourceStrides =
      getStridesAndOffset(subview.getSourceType()).first;
  SmallVector<int64_t> strides = getStridesAndOffset(type).first;
  int64_t kept = 0;
  for (auto [dim, size, step] :
       llvm::enumerate(sizes, subview.getStaticStrides())) {
    int64_t stride = multiplyEntries(sourceStrides[dim], step);
    if (kept < type.getRank() && type.getDimSize(kept) == size &&
        strides[kept] == stride)
      ++kept;
    else if (size == 1)
      dropped.set(dim);
  }
  if (kept != type.getRank())
    return Refusal("the sizes and the strides of ", type,
                   " disagree on which dimensions the subview drops");
  return dropped;
}

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_DROPPEDDIMS_H
