//===- ShapeMatch.h - Matching two shapes of one volume ---------*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_SHAPEMATCH_H
#define SCALPEL_LIB_CASTS_SHAPEMATCH_H

#include "scalpel/Support/Layout.h"

namespace mlir::scalpel::casts {

/// Two shapes, cut into as many pairs of groups of equal volume as possible.
/// There are no groups if either shape has rank 0.
struct ShapeMatch {
  GroupLengths sourceGroups;
  GroupLengths resultGroups;
  /// The result shape, with the sizes that the source settles made static. Each
  /// group has at most one dynamic size.
  Extents resultSizes;
};

/// Refuses unless there is one way to give `result` the volume of `source`,
/// whatever the dynamic sizes of `source` are.
Decision<ShapeMatch> matchShapes(ArrayRef<int64_t> source,
                                 ArrayRef<int64_t> result);

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_SHAPEMATCH_H
