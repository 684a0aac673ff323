//===- Cycles.h - Elements that feed themselves -----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_CYCLES_H
#define SCALPEL_LIB_RETYPE_CYCLES_H

#include "Graph.h"

namespace mlir::scalpel::retype {

using Cycles = SmallVector<SmallVector<Node *>>;

/// The sets of nodes whose elements feed each other, around a loop or by
/// recursion.
Cycles findCycles(Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_CYCLES_H
