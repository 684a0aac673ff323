//===- Reachability.h - Where elements can flow -----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_REACHABILITY_H
#define SCALPEL_LIB_RETYPE_REACHABILITY_H

#include "Graph.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::scalpel::retype {

enum class Direction : uint8_t { Forward, Backward, Both };

/// Whether the node's type is still open to choice.
inline bool isFree(const Node &node) {
  return node.role == Role::Move || node.role == Role::Arithmetic;
}

/// The nodes that satisfy `isOpen` and that elements reach from a node which
/// satisfies `isStart`, passing only such nodes. With `throughSums`, the inputs
/// of a contraction reach its result.
template <typename IsStart, typename IsOpen>
BitVector flood(Graph &graph, Direction direction, IsStart isStart,
                IsOpen isOpen, bool throughSums = false) {
  BitVector reached(graph.nodes.size());
  // A sweep with the flow reads the nodes in a row. Only those that it has
  // passed need a worklist.
  bool isBackward = direction == Direction::Backward;
  SmallVector<Node *> passed;
  auto spread = [&](Node &node, unsigned position) {
    auto reach = [&](Edge &edge, Node *next) {
      if (!(throughSums ? !edge.isShapeOnly : edge.carriesElements()) ||
          reached[next->id] || !isOpen(*next))
        return;
      reached.set(next->id);
      if (isBackward ? next->id > position : next->id < position)
        passed.push_back(next);
    };
    if (!isBackward)
      for (Edge &edge : node.outs)
        reach(edge, edge.to);
    if (direction != Direction::Forward)
      for (Edge &edge : node.ins)
        reach(edge, edge.from);
  };
  auto sweep = [&](auto &&nodes) {
    for (Node &node : nodes) {
      if (!isStart(node) && !reached[node.id])
        continue;
      spread(node, node.id);
      while (!passed.empty())
        spread(*passed.pop_back_val(), node.id);
    }
  };
  if (isBackward)
    sweep(llvm::reverse(graph.nodes));
  else
    sweep(graph.nodes);
  return reached;
}

/// Those of `candidates` from which elements reach an end, passing only them.
template <typename IsEnd>
BitVector findBefore(Graph &graph, IsEnd isEnd, const BitVector &candidates) {
  if (candidates.none())
    return candidates;
  return flood(graph, Direction::Backward, isEnd,
               [&](const Node &node) { return candidates[node.id]; });
}

/// The free nodes of each body that has a node which satisfies `isSeed`.
template <typename IsSeed>
SmallVector<Node *> findBodyMates(Graph &graph, IsSeed isSeed) {
  DenseSet<Operation *> bodies;
  for (Node *node : graph.inBodies)
    if (isSeed(*node))
      bodies.insert(node->body);
  return llvm::filter_to_vector(graph.inBodies, [&](Node *node) {
    return isFree(*node) && bodies.contains(node->body);
  });
}

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_REACHABILITY_H
