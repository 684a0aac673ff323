//===- Reachability.h - Where elements can flow -----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_REACHABILITY_H
#define SCALPEL_LIB_RETYPE_REACHABILITY_H

#include "Graph.h"

#include "llvm/ADT/BitVector.h"

namespace mlir::scalpel::retype {

using Predicate = function_ref<bool(const Node &)>;
using Cycles = SmallVector<SmallVector<Node *>>;

enum class Direction : uint8_t { Forward, Backward, Both };

/// Whether the node's type is still open to choice.
inline bool isFree(const Node &node) {
  return node.role == Role::Move || node.role == Role::Arithmetic;
}

/// The nodes that satisfy `isOpen` and that elements reach from a node which
/// satisfies `isStart`, passing only such nodes. With `throughSums`, the inputs
/// of a contraction reach its result.
BitVector flood(Graph &graph, Direction direction, Predicate isStart,
                Predicate isOpen, bool throughSums = false);

/// Those of `candidates` from which elements reach an end, passing only them.
BitVector findBefore(Graph &graph, Predicate isEnd,
                     const BitVector &candidates);

/// The free nodes of each body that has a node which satisfies `isSeed`.
SmallVector<Node *> findBodyMates(Graph &graph, Predicate isSeed);

/// The sets of nodes whose elements feed each other around a loop.
Cycles findCycles(Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_REACHABILITY_H
