//===- ExpandedSizes.h - The static sizes of an expand_shape ----*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_EXPANDEDSIZES_H
#define SCALPEL_LIB_CASTS_EXPANDEDSIZES_H

#include "scalpel/Support/Layout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::scalpel::casts {

/// The most static result shape that `op`, whose reassociation is `groups`, can
/// have on a source of `sourceSizes`.
Decision<Extents> inferExpandedSizes(memref::ExpandShapeOp op,
                                     ArrayRef<unsigned> groups,
                                     ArrayRef<int64_t> sourceSizes);

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_EXPANDEDSIZES_H
