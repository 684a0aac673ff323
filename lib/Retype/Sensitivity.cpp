//===- Sensitivity.cpp - Arithmetic that stays wide -----------------------===//

#include "Sensitivity.h"

#include "Reachability.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static bool hasOperand(const Node &node,
                       std::initializer_list<Effect> effects) {
  return llvm::any_of(node.ins, [&](Edge &edge) {
    return llvm::is_contained(effects, edge.effect);
  });
}

/// Whether `node` builds up a total if its result is fed back to it.
static bool accumulates(const Node *node) {
  // Unknown ops count as sums elsewhere, only to be safe about sizes.
  bool isKnown = node->role == Role::Pinned ? isa<linalg::LinalgOp>(node->op)
                                            : !node->isGeneric;
  return node->adds || node->scales ||
         (isKnown && hasOperand(*node, {Effect::Sum}));
}

/// An addition or a product that feeds itself is a reduction. Where it does so
/// through a call, the signature must not round it on the way.
static void protectLoopSums(Graph &graph, const Cycles &cycles) {
  for (ArrayRef<Node *> cycle : cycles) {
    if (llvm::none_of(cycle, accumulates))
      continue;
    for (Node *node : cycle) {
      if (node->isSignature && node->role == Role::Boundary)
        graph.miss(node->op, "an argument or a result stays ",
                   graph.retyping.from,
                   ": a loop carries a sum through it, or a recursion does");
      else if (!accumulates(node) || node->role != Role::Arithmetic)
        continue;
      node->role = Role::Sensitive;
    }
  }
}

/// Angles and indices that are computed from positions and constants, as in a
/// rotary embedding or a resize, keep all their digits.
static void protectPositions(Graph &graph) {
  if (llvm::none_of(graph.nodes,
                    [](const Node &node) { return node.needsDigits; }))
    return;
  auto isInput = [](const Node &node) {
    return node.role == Role::Pinned || node.isSignature ||
           (!isFree(node) && isa<ml_program::GlobalOp>(node.op));
  };
  BitVector data = flood(
      graph, Direction::Forward, isInput, [](const Node &) { return true; },
      /*throughSums=*/true);
  auto isPosition = [&](const Node &node) {
    return !data[node.id] && node.role != Role::Recipe && !isInput(node);
  };
  auto isEnd = [&](const Node &node) {
    return node.needsDigits && isPosition(node);
  };
  BitVector before = flood(graph, Direction::Backward, isEnd, isPosition,
                           /*throughSums=*/true);
  for (Node &node : graph.nodes)
    if (before[node.id] || isEnd(node))
      node.role = Role::Sensitive;
}

/// Wrapping does no harm to a sum or a product whose result fits. It does on
/// the way to an op that makes a large integer small: a hash's remainder, a
/// fixed-point shift, a clamp.
static void protectIntegerProducts(Graph &graph) {
  auto shrinks = [](const Node &node) {
    return node.role == Role::Sensitive ||
           (isFree(node) &&
            hasOperand(node,
                       {Effect::Divisor, Effect::Reciprocal, Effect::Remainder,
                        Effect::Maximum, Effect::Minimum}));
  };
  auto grows = [](const Node &node) {
    return node.isWideCast ||
           (node.scales &&
            !hasOperand(node, {Effect::Divisor, Effect::Reciprocal}));
  };
  BitVector after = flood(graph, Direction::Forward, grows, isFree);
  BitVector before = flood(graph, Direction::Backward, shrinks, isFree);
  for (Node &node : graph.nodes)
    if (isFree(node) &&
        ((before[node.id] && grows(node)) ||
         (after[node.id] && (before[node.id] || shrinks(node)))))
      node.role = Role::Sensitive;
}

/// Whether the node's values may be beyond the range of the new type.
static bool isWide(const Node &node) {
  return node.role == Role::Sensitive || node.role == Role::Accumulator ||
         node.isWideCast;
}

/// Widens the arithmetic that belongs with sensitive nodes, as the steps of a
/// softmax or a normalization do.
static void spreadSensitivity(Graph &graph) {
  if (llvm::none_of(graph.nodes, isWide))
    return;
  auto isSensitive = [](const Node &node) {
    return node.role == Role::Sensitive;
  };
  for (Node *node : findBodyMates(graph, isSensitive))
    node->role = Role::Sensitive;
  // A quotient of huge values can be ordinary, as in exp(x) / (1 + exp(x)).
  BitVector after = flood(graph, Direction::Forward, isWide, isFree);
  for (unsigned id : after.set_bits())
    if (hasOperand(graph.nodes[id],
                   {Effect::Divisor, Effect::Reciprocal, Effect::Remainder}))
      graph.nodes[id].role = Role::Sensitive;
  BitVector between = findBefore(graph, isSensitive, after);
  for (unsigned id : between.set_bits())
    graph.nodes[id].role = Role::Sensitive;

  // A wide sum may fit only once it is scaled, or once another is subtracted.
  // And a body that is handed a wide value loses nothing by converting last.
  BitVector moved =
      flood(graph, Direction::Forward, isWide,
            [](const Node &node) { return node.role == Role::Move; });
  for (Node &node : graph.nodes) {
    auto bringsWide = [&](Edge &edge) {
      return edge.carriesElements() &&
             (isWide(*edge.from) || (node.scales && moved[edge.from->id]));
    };
    if (node.role == Role::Arithmetic || (node.role == Role::Move && node.body))
      node.isOld = llvm::count_if(node.ins, bringsWide) >=
                   (node.scales || node.body ? 1 : 2);
  }
}

void retype::protectSensitive(Graph &graph, const Cycles &cycles) {
  if (!graph.retyping.narrowAccumulators)
    protectLoopSums(graph, cycles);
  if (graph.retyping.from.isInteger())
    protectIntegerProducts(graph);
  else
    protectPositions(graph);
  spreadSensitivity(graph);
}
