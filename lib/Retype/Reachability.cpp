//===- Reachability.cpp - Where elements can flow -------------------------===//

#include "Reachability.h"

#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

BitVector retype::flood(Graph &graph, Direction direction, Predicate isStart,
                        Predicate isOpen, bool throughSums) {
  BitVector reached(graph.nodes.size());
  SmallVector<Node *> pending;
  for (Node &node : graph.nodes)
    if (isStart(node))
      pending.push_back(&node);
  auto reach = [&](Edge &edge, Node *node) {
    if ((throughSums ? !edge.isShapeOnly : edge.carriesElements()) &&
        !reached[node->id] && isOpen(*node)) {
      reached.set(node->id);
      pending.push_back(node);
    }
  };
  while (!pending.empty()) {
    Node *node = pending.pop_back_val();
    if (direction != Direction::Backward)
      for (Edge &edge : node->outs)
        reach(edge, edge.to);
    if (direction != Direction::Forward)
      for (Edge &edge : node->ins)
        reach(edge, edge.from);
  }
  return reached;
}

BitVector retype::findBefore(Graph &graph, Predicate isEnd,
                             const BitVector &candidates) {
  if (candidates.none())
    return candidates;
  return flood(graph, Direction::Backward, isEnd,
               [&](const Node &node) { return candidates[node.id]; });
}

SmallVector<Node *> retype::findBodyMates(Graph &graph, Predicate isSeed) {
  DenseSet<Operation *> bodies;
  for (Node &node : graph.nodes)
    if (node.body && isSeed(node))
      bodies.insert(node.body);
  SmallVector<Node *> mates;
  if (!bodies.empty())
    for (Node &node : graph.nodes)
      if (isFree(node) && bodies.contains(node.body))
        mates.push_back(&node);
  return mates;
}

namespace {
struct Vertex {
  Node *node = nullptr;
  SmallVector<Vertex *, 2> next;
};
} // namespace

template <>
struct llvm::GraphTraits<Vertex *> {
  using NodeRef = Vertex *;
  using ChildIteratorType = Vertex **;
  static NodeRef getEntryNode(Vertex *root) { return root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static Vertex **child_begin(Vertex *vertex) { return vertex->next.begin(); }
  static Vertex **child_end(Vertex *vertex) { return vertex->next.end(); }
  // NOLINTEND(readability-identifier-naming)
};

Cycles retype::findCycles(Graph &graph) {
  if (!graph.hasLoops)
    return {};
  std::vector<Vertex> vertices(graph.nodes.size());
  Vertex root;
  for (Node &node : graph.nodes) {
    vertices[node.id].node = &node;
    root.next.push_back(&vertices[node.id]);
    // Two calls in a row would look like a loop through the callee.
    if (!node.isSignature)
      for (Edge &edge : node.outs)
        if (edge.carriesElements())
          vertices[node.id].next.push_back(&vertices[edge.to->id]);
  }
  Cycles cycles;
  for (auto cycle = llvm::scc_begin(&root); !cycle.isAtEnd(); ++cycle)
    if (cycle.hasCycle())
      cycles.push_back(llvm::map_to_vector(
          *cycle, [](Vertex *vertex) { return vertex->node; }));
  return cycles;
}
