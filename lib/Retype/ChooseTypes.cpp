//===- ChooseTypes.cpp - The old or the new type for each node ------------===//

#include "Graph.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

using Predicate = function_ref<bool(const Node &)>;

namespace {
enum class Direction : uint8_t { Forward, Backward, Both };
} // namespace

/// The nodes that satisfy `isOpen` and that elements reach from a node which
/// satisfies `isStart`, passing only such nodes.
static BitVector flood(Graph &graph, Direction direction, Predicate isStart,
                       Predicate isOpen) {
  BitVector reached(graph.nodes.size());
  SmallVector<Node *> pending;
  for (Node &node : graph.nodes)
    if (isStart(node))
      pending.push_back(&node);
  auto reach = [&](Edge &edge, Node *node) {
    if (edge.carriesElements() && !reached[node->id] && isOpen(*node)) {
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

/// Those of `candidates` from which elements reach an end, passing only them.
static BitVector findBefore(Graph &graph, Predicate isEnd,
                            const BitVector &candidates) {
  if (candidates.none())
    return candidates;
  return flood(graph, Direction::Backward, isEnd,
               [&](const Node &node) { return candidates[node.id]; });
}

static bool isFree(const Node &node) {
  return node.role == Role::Move || node.role == Role::Arithmetic;
}

/// Scalars that no tensor's elements flow through, such as counters and sizes,
/// are none of retyping's business.
static void pinUnrelatedScalars(Graph &graph) {
  auto isScalar = [](const Node &node) {
    return !node.isShaped && node.role != Role::Recipe;
  };
  if (llvm::none_of(graph.nodes, isScalar))
    return;
  BitVector related = flood(
      graph, Direction::Both,
      [](const Node &node) {
        return node.isShaped && node.role != Role::Recipe;
      },
      isScalar);
  for (Node &node : graph.nodes)
    if (isScalar(node) && !related[node.id] &&
        llvm::none_of(node.ins, [](Edge &edge) {
          return edge.from->isShaped && edge.from->role == Role::Recipe;
        }))
      node.role = Role::Pinned;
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

using Cycles = SmallVector<SmallVector<Node *>>;

/// The sets of nodes whose elements feed each other around a loop.
static Cycles findCycles(Graph &graph) {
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

/// An addition that feeds itself is a reduction.
static void protectLoopSums(const Cycles &cycles) {
  for (ArrayRef<Node *> cycle : cycles)
    for (Node *node : cycle)
      if (node->adds && node->role == Role::Arithmetic)
        node->role = Role::Sensitive;
}

/// A loop carries a value in the type that it computes it in. Converting in
/// each iteration is slow, and keeps bufferization from updating the value in
/// place.
static void settleCarriedValues(const Cycles &cycles) {
  for (ArrayRef<Node *> cycle : cycles) {
    bool isCarried = false, computesOld = false, computesNew = false;
    for (Node *node : cycle) {
      isCarried |= isa<LoopLikeOpInterface>(node->op);
      computesOld |= node->isOld;
      computesNew |= !node->isOld && node->role != Role::Move;
    }
    if (!isCarried || computesOld == computesNew)
      continue;
    for (Node *node : cycle) {
      node->isOld = computesOld;
      node->isSettled = true;
    }
  }
}

/// The nodes of each body that has a node which satisfies `isSeed`.
static SmallVector<Node *> findBodyMates(Graph &graph, Predicate isSeed) {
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

/// Widens the arithmetic that belongs with sensitive nodes, as the steps of a
/// softmax or a normalization do.
static void spreadSensitivity(Graph &graph) {
  auto isSensitive = [](const Node &node) {
    return node.role == Role::Sensitive;
  };
  for (Node *node : findBodyMates(graph, isSensitive))
    node->role = Role::Sensitive;
  // A quotient of huge values can be ordinary, as in exp(x) / (1 + exp(x)).
  BitVector after = flood(graph, Direction::Forward, isSensitive, isFree);
  for (unsigned id : after.set_bits())
    if (llvm::any_of(graph.nodes[id].ins, [](Edge &edge) {
          return edge.effect == Effect::Divisor ||
                 edge.effect == Effect::Reciprocal;
        }))
      graph.nodes[id].role = Role::Sensitive;
  BitVector between = findBefore(graph, isSensitive, after);
  for (unsigned id : between.set_bits())
    graph.nodes[id].role = Role::Sensitive;

  // A wide sum may fit only once it is scaled, or once another is subtracted.
  // And a body that is handed a wide value loses nothing by converting last.
  auto isWide = [&](Edge &edge) {
    return edge.carriesElements() &&
           (isSensitive(*edge.from) || edge.from->role == Role::Accumulator);
  };
  for (Node &node : graph.nodes)
    if (node.role == Role::Arithmetic || (node.role == Role::Move && node.body))
      node.isOld = llvm::count_if(node.ins, isWide) >=
                   (node.scales || node.body ? 1 : 2);
}

/// Converting an unranked tensor takes a loop and two reshapes, so conversions
/// move to where the rank is known.
static void avoidUnrankedConversions(Graph &graph) {
  auto isOldUnranked = [](const Edge &edge, const Node *end) {
    return end->isOld && edge.use &&
           isa<UnrankedTensorType>(edge.use->get().getType());
  };
  for (Node *node : graph.unrankedMoves)
    node->isOld |= llvm::any_of(
        node->ins, [&](Edge &edge) { return isOldUnranked(edge, edge.from); });
  for (Node *node : llvm::reverse(graph.unrankedMoves))
    node->isOld |= llvm::any_of(
        node->outs, [&](Edge &edge) { return isOldUnranked(edge, edge.to); });
}

void retype::chooseTypes(Graph &graph) {
  const Retyping &retyping = graph.retyping;
  pinUnrelatedScalars(graph);
  Cycles cycles = findCycles(graph);
  if (!retyping.widens() && !retyping.quantizes()) {
    if (!retyping.narrowAccumulators)
      protectLoopSums(cycles);
    spreadSensitivity(graph);
  }
  for (Node &node : graph.nodes)
    node.isOld |= node.role >= Role::Accumulator;
  for (Contraction &contraction : graph.contractions) {
    Node *lhs = contraction.inputs[0]->to, *rhs = contraction.inputs[1]->to;
    lhs->isOld = rhs->isOld = lhs->isOld || rhs->isOld ||
                              contraction.init->to->role != Role::Accumulator;
    if (lhs->isOld)
      graph.miss(contraction.op, "'", contraction.op->getName(),
                 "' computes in ", retyping.from,
                 ": an operand depends on a constant that does not fit ",
                 retyping.to);
  }

  auto isOld = [](const Node &node) { return node.isOld; };
  if (!retyping.widens())
    for (Node *node : findBodyMates(graph, [&](const Node &node) {
           return node.isOld &&
                  (node.role != Role::Pinned || retyping.quantizes());
         }))
      node->isOld = true;
  settleCarriedValues(cycles);
  avoidUnrankedConversions(graph);
  // Moving elements is no reason to convert them there and back.
  BitVector between =
      findBefore(graph, isOld,
                 flood(graph, Direction::Forward, isOld, [](const Node &node) {
                   return node.role == Role::Move && !node.isSettled;
                 }));
  for (Node &node : graph.nodes) {
    node.isOld |= between[node.id];
    node.form = {node.isOld ? retyping.from : retyping.to};
  }
}
