//===- Sensitivity.cpp - Arithmetic that stays wide -----------------------===//

#include "Sensitivity.h"

#include "Sentinels.h"
#include "Ways.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Lets the rules see through each link whose type is still to choose, as if
/// the callee were inlined or the global were a value.
static void openLinks(Graph &graph) {
  for (Node &node : graph.nodes)
    if (node.isLink && node.role == Role::Boundary) {
      node.role = Role::Move;
      graph.openLinks.push_back(&node);
    }
}

static bool isSensitive(const Node &node) {
  return node.role == Role::Sensitive;
}

static void explainWideWays(Graph &graph, const BitVector &ways) {
  BitVector computed = floodFrom(
      graph,
      [&](const Node &node) {
        return ways[node.id] && node.role == Role::Arithmetic;
      },
      [&](const Node &node) { return ways[node.id] && !isSensitive(node); });
  for (Node &node : graph.nodes)
    if (isSensitive(node) && countOperands(node, computed) != 0)
      graph.miss(node.op, "the arithmetic that leads up to this op stays ",
                 graph.retyping.from,
                 ": it starts from a value that may not fit ",
                 graph.retyping.to);
}

/// Widens the arithmetic that belongs with sensitive nodes, as the steps of a
/// softmax or a normalization do.
static void spreadSensitivity(Graph &graph) {
  for (Node *node : findBodyMates(graph, isSensitive))
    node->role = Role::Sensitive;
  // A quotient of huge values can be ordinary, as in exp(x) / (1 + exp(x)).
  // An op that keeps the old type may hand on what it is given.
  BitVector after =
      flood(graph, Direction::Forward, isWide, [](const Node &node) {
        return isFree(node) || node.role == Role::Pinned;
      });
  for (unsigned id : after.set_bits())
    if (isFree(graph.nodes[id]) && divides(graph.nodes[id]))
      graph.nodes[id].role = Role::Sensitive;
  BitVector ways = findBefore(graph, isSensitive, after);
  if (graph.explains)
    explainWideWays(graph, ways);
  for (unsigned id : ways.set_bits())
    if (isFree(graph.nodes[id]))
      graph.nodes[id].role = Role::Sensitive;
}

/// Whether `node` gives a wide value that is likely to be out of range. A
/// contraction's sum and a bounded function's result seldom are.
static bool isLarge(const Node &node) {
  return node.isWideCast ||
         (node.role == Role::Sensitive &&
          !hasOperand(node, {Effect::Bound, Effect::Logarithm}));
}

/// A wide sum may fit only once it is scaled, or once another is subtracted.
/// And a body that is handed a wide value loses nothing by converting last.
static void widenReaders(Graph &graph) {
  auto handsOn = [](const Node &node) {
    return node.role == Role::Move || node.role == Role::Pinned;
  };
  BitVector large = floodFrom(graph, isLarge, [&](const Node &node) {
    return handsOn(node) || (isFree(node) && !node.scales);
  });
  BitVector wide = floodFrom(graph, isWide, handsOn);
  wide |= large;
  narrowMixedTests(graph, wide);
  auto bringsWide = [](Edge &edge) {
    return edge.carriesElements() && isWide(*edge.from);
  };
  for (Node &node : graph.nodes)
    if (isFree(node))
      node.isOld = (node.scales && countOperands(node, wide) != 0) ||
                   (compares(node) && countOperands(node, large) != 0) ||
                   (node.body && llvm::any_of(node.ins, bringsWide));

  // The difference of two scaled sums, as in a variance, needs their digits.
  wide |= floodFrom(
      graph, [](const Node &node) { return node.isOld && node.scales; },
      handsOn);
  for (Node &node : graph.nodes)
    node.isOld |=
        node.role == Role::Arithmetic && countOperands(node, wide) >= 2;

  BitVector between =
      findBefore(graph, [](const Node &node) { return node.isOld; }, large);
  for (unsigned id : between.set_bits())
    graph.nodes[id].isOld |= isFree(graph.nodes[id]);
  if (!graph.retyping.from.isInteger())
    protectThresholds(graph, large);
}

void retype::protectSensitive(Graph &graph) {
  openLinks(graph);
  if (graph.retyping.from.isInteger()) {
    protectIntegerBits(graph);
  } else {
    if (!graph.retyping.narrowAccumulators)
      protectUnrolledSums(graph);
    findSentinelTests(graph);
    protectMagnifiedConstants(graph);
    protectPositions(graph);
  }
  bool hasWide = llvm::any_of(graph.nodes, isWide);
  if (hasWide)
    spreadSensitivity(graph);
  // It comes late, because all that leads up to those steps may be narrow.
  if (!graph.retyping.from.isInteger())
    hasWide |= protectLastSteps(graph);
  if (hasWide)
    widenReaders(graph);
}
