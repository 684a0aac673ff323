//===- SwampedData.cpp - Small values among much larger ones --------------===//

#include "Semantics.h"
#include "Ways.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Sharing a grid with larger values may cost a value three of its bits.
static constexpr double kLargestSpread = 8;

/// The largest magnitude in the recorded range of `value`; zero without one.
static double getRecordedSize(Value value) {
  Decision<std::optional<RecordedRange>> range = getRecordedRange(value);
  return range && *range ? std::max(-(*range)->min, (*range)->max) : 0;
}

static bool isSwamped(Value value, double size) {
  double own = getRecordedSize(lookThroughBody(value));
  return own > 0 && own * kLargestSpread < size && std::isfinite(size);
}

static bool hasSwampedOperand(const Node &node, double size) {
  return llvm::any_of(node.ins, [&](Edge &edge) {
    return edge.carriesElements() && isSwamped(edge.use->get(), size);
  });
}

/// What a function computes from a swamped argument is swamped too, until an op
/// bounds or normalizes it.
static void protectWaysFrom(Graph &graph,
                            const DenseSet<const Node *> &swamped) {
  if (swamped.empty())
    return;
  BitVector after = flood(
      graph, Direction::Forward,
      [&](const Node &node) { return swamped.contains(&node); },
      [](const Node &node) {
        bool isResult =
            node.isSignature && !isa_and_present<BlockArgument>(node.value);
        return !isResult && !divides(node) &&
               !hasOperand(node,
                           {Effect::Product, Effect::Bound, Effect::Logarithm});
      },
      /*throughSums=*/true);
  for (unsigned id : after.set_bits())
    if (Node &node = graph.nodes[id];
        node.role == Role::Move || node.role == Role::Boundary)
      node.role = Role::Sensitive;
}

/// An argument or a result has one scale for all the calls of its function.
static void protectSwampedCalls(Graph &graph) {
  DenseSet<const Node *> swamped;
  auto protectIf = [&](Node *node, function_ref<bool()> isNeeded) {
    if (node && node->isLink && node->role == Role::Boundary && isNeeded()) {
      node->role = Role::Sensitive;
      swamped.insert(node);
    }
  };
  for (const Function &function : graph.functions)
    for (Node *node : function.arguments)
      protectIf(node, [&] {
        return hasSwampedOperand(*node, getRecordedSize(node->value));
      });
  protectWaysFrom(graph, swamped);

  DenseMap<const Node *, double> sizes;
  auto forEachResult = [&](auto visit) {
    for (auto [call, caller, callee] : graph.calls)
      for (auto [result, node] : llvm::zip(call->getResults(), callee->results))
        visit(result, node);
  };
  forEachResult([&](Value result, Node *node) {
    sizes[node] = std::max(sizes.lookup(node), getRecordedSize(result));
  });
  forEachResult([&](Value result, Node *node) {
    protectIf(node, [&] { return isSwamped(result, sizes.lookup(node)); });
  });
  graph.missSignatures(
      [&](const Node &node) { return swamped.contains(&node); },
      ": its calls differ too much in size to share a scale");
}

void retype::protectSwampedData(Graph &graph) {
  const Retyping &retyping = graph.retyping;
  if (!retyping.quantizes() || retyping.quantization)
    return;
  protectSwampedCalls(graph);
  for (Node &node : graph.nodes) {
    // A mask that does not fit is left out of the grid.
    if (node.role != Role::Move || !node.value || node.produced & kHuge ||
        (node.body && node.body->getNumResults() != 1))
      continue;
    if (!hasSwampedOperand(
            node,
            getRecordedSize(node.body ? node.body->getResult(0) : node.value)))
      continue;
    node.role = Role::Sensitive;
    graph.miss(node.op, "'", node.op->getName(), "' stays ", retyping.from,
               ": its operands differ too much in size to share a scale");
  }
}
