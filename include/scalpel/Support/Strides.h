//===- Strides.h - The strides of a memref type -----------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_STRIDES_H
#define SCALPEL_SUPPORT_STRIDES_H

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/BuiltinTypes.h"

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

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_STRIDES_H
