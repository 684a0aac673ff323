//===- Numbers.h - What lone constants add up to ----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_NUMBERS_H
#define SCALPEL_LIB_RETYPE_NUMBERS_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// A value as `factor * data + offset`, where scalars and splats give the two
/// numbers. Constants that each fit the new type can make one that does not.
struct Number {
  double factor = 1;
  double offset = 0;

  bool isConstant() const { return factor == 0; }
};

/// The number of `node`, given those of the others by id. `factor` is that of
/// this op alone.
Number evaluate(const Node &node, ArrayRef<Number> numbers);

/// Bounds on the elements of a value that constants alone make up.
struct Bounds {
  double min;
  double max;
};

/// The bounds of `node`, given those of the others by id.
std::optional<Bounds> findBounds(Graph &graph, const Node &node,
                                 ArrayRef<std::optional<Bounds>> known);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_NUMBERS_H
