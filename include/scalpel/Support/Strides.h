//===- Strides.h - The strides of a memref type -----------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_STRIDES_H
#define SCALPEL_SUPPORT_STRIDES_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::scalpel {

/// What `type.getStridesAndOffset()` returns. For the identity layout, that
/// builds and simplifies an affine map, which costs more than most rewrites.
inline std::pair<SmallVector<int64_t>, int64_t>
getStridesAndOffset(MemRefType type) {
  if (!isa<AffineMapAttr>(type.getLayout()) || !type.getLayout().isIdentity())
    return type.getStridesAndOffset();
  SmallVector<int64_t> strides(type.getRank());
  int64_t stride = 1;
  for (int64_t dim = type.getRank() - 1; dim >= 0; --dim) {
    strides[dim] = stride;
    // MLIR takes the strides outside an empty dimension to be dynamic.
    if (ShapedType::isDynamic(stride) || type.getDimSize(dim) <= 0 ||
        llvm::MulOverflow(stride, type.getDimSize(dim), stride))
      stride = ShapedType::kDynamic;
  }
  return {std::move(strides), 0};
}

/// The product of two entries of a layout, as MLIR's type inference gives it.
/// That wraps on overflow, which in `SaturatedInteger` is undefined.
inline int64_t multiplyEntries(int64_t lhs, int64_t rhs) {
  if (lhs == 0 || rhs == 0)
    return 0;
  if (ShapedType::isDynamic(lhs) || ShapedType::isDynamic(rhs))
    return ShapedType::kDynamic;
  return static_cast<uint64_t>(lhs) * static_cast<uint64_t>(rhs);
}

/// The same for their sum.
inline int64_t addEntries(int64_t lhs, int64_t rhs) {
  if (ShapedType::isDynamic(lhs) || ShapedType::isDynamic(rhs))
    return ShapedType::kDynamic;
  return static_cast<uint64_t>(lhs) + static_cast<uint64_t>(rhs);
}

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_STRIDES_H
