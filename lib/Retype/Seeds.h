//===- Seeds.h - Where misfits start ----------------------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_SEEDS_H
#define SCALPEL_LIB_RETYPE_SEEDS_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// Marks and returns the constants that do not fit the new type, and the ops
/// that make such a number of constants which do. Also marks the sums that
/// cancel a large constant as needing their digits.
SmallVector<Node *> seedMisfits(Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_SEEDS_H
