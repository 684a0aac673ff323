//===- DroppedDims.h - The dimensions that a subview drops ------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_DROPPEDDIMS_H
#define SCALPEL_SUPPORT_DROPPEDDIMS_H

#include "scalpel/Support/Layout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::scalpel {

/// The dimensions of its source that `subview` drops. Unlike the op's own
/// `getDroppedDims`, this never picks a unit dimension that would move the
/// others, which happens there when strides are dynamic.
Decision<llvm::SmallBitVector> findDroppedDims(memref::SubViewOp subview);

/// Whether MLIR reads a subview of the layout `full` that drops `dropped` as it
/// is meant. MLIR guesses by comparing the remaining strides with `reference`:
/// in the verifier those of `full`, and in lowering those of the source.
bool isGuessedRight(const Layout &full, const llvm::SmallBitVector &dropped,
                    ArrayRef<int64_t> reference);

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_DROPPEDDIMS_H
