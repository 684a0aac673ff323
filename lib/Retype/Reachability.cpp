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

/// The functions that are called from inside a loop, at any depth.
static llvm::SetVector<Operation *> findRepeatedCallees(Graph &graph) {
  llvm::SetVector<Operation *> repeated;
  DenseMap<Operation *, SmallVector<Operation *>> callees;
  for (auto [call, callee] : graph.calls) {
    callees[call->getParentOfType<FunctionOpInterface>()].push_back(callee);
    if (call->getParentOfType<LoopLikeOpInterface>())
      repeated.insert(callee);
  }
  for (size_t next = 0; next < repeated.size(); ++next)
    repeated.insert_range(callees.lookup(repeated[next]));
  return repeated;
}

Cycles retype::findCycles(Graph &graph) {
  if (!graph.hasLoops)
    return {};
  llvm::SetVector<Operation *> repeated = findRepeatedCallees(graph);
  std::vector<Vertex> vertices(graph.nodes.size());
  Vertex root;
  for (Node &node : graph.nodes) {
    vertices[node.id].node = &node;
    root.next.push_back(&vertices[node.id]);
    // Two calls in a row would look like a loop through the callee.
    if (!node.isSignature || repeated.contains(node.op))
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
