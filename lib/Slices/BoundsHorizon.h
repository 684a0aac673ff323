//===- BoundsHorizon.h - How far ValueBounds may look -----------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_BOUNDSHORIZON_H
#define SCALPEL_LIB_SLICES_BOUNDSHORIZON_H

#include "mlir/IR/Value.h"

namespace mlir::scalpel::slices {

/// The stop condition of one query. ValueBounds has no limit of its own, and it
/// takes all that it learns inside a region to hold even if that never runs.
class BoundsHorizon {
public:
  /// `budget` is the number of definitions that the query may look through.
  explicit BoundsHorizon(int budget) : budget(budget) {}

  bool stopsAt(Value value);

private:
  bool canAfford(Value value);

  int budget;
  /// The ops that the query has entered, and that use only some of their
  /// inputs.
  SmallVector<Operation *> choices;
};

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_BOUNDSHORIZON_H
