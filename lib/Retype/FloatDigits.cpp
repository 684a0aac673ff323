//===- FloatDigits.cpp - Floats that need all their digits ----------------===//

#include "Sensitivity.h"
#include "Ways.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static bool hasDigitsAtStake(const Graph &graph) {
  return llvm::any_of(graph.nodes,
                      [](const Node &node) { return node.needsDigits; });
}

/// The sources, and the nodes that depend on one. A callee's argument does only
/// if it does in every call, since one call is enough to need its digits.
template <typename IsSource>
static BitVector findData(Graph &graph, IsSource isSource) {
  DenseMap<const Node *, size_t> callsLeft;
  auto isReached = [&](const Node &node) {
    if (isSource(node))
      return false;
    if (!node.isLink || !isa_and_present<BlockArgument>(node.value))
      return true;
    auto [left, isNew] = callsLeft.try_emplace(&node);
    if (isNew)
      left->second = std::distance(node.ins.begin(), node.ins.end());
    return --left->second == 0;
  };
  return floodFrom(graph, isSource, isReached, Direction::Forward,
                   /*throughSums=*/true);
}

/// A table of decay rates reaches its power with all its digits, whether it is
/// moved, passed or adjusted by other constants on the way.
void retype::protectMagnifiedConstants(Graph &graph) {
  auto magnifies = [](const Node &node) { return node.magnifies; };
  if (llvm::none_of(graph.nodes, magnifies))
    return;
  BitVector data = findData(
      graph, [](const Node &node) { return !isFree(node) && !node.constant; });
  BitVector before =
      flood(graph, Direction::Backward, magnifies,
            [&](const Node &node) { return isFree(node) && !data[node.id]; });
  for (unsigned id : before.set_bits())
    graph.nodes[id].role = Role::Sensitive;
}

/// Angles and indices that are computed from positions and constants, as in a
/// rotary embedding or a resize, keep all their digits.
void retype::protectPositions(Graph &graph) {
  if (!hasDigitsAtStake(graph))
    return;
  BitVector data = findData(graph, isInput);
  auto isPosition = [&](const Node &node) {
    return !data[node.id] && node.role != Role::Recipe;
  };
  auto isEnd = [&](const Node &node) {
    return node.needsDigits && isPosition(node);
  };
  BitVector before = floodFrom(graph, isEnd, isPosition, Direction::Backward,
                               /*throughSums=*/true);
  for (unsigned id : before.set_bits())
    graph.nodes[id].role = Role::Sensitive;
}

/// A clamp or a scale can fit a float exactly to the range of an integer, or to
/// the size of a table. Rounding 32767 or 255.5 up would put it outside.
bool retype::protectLastSteps(Graph &graph) {
  if (!hasDigitsAtStake(graph))
    return false;
  protectWays(
      graph,
      [](const Node &node) {
        return node.constant || node.isClamp || isWide(node);
      },
      [](const Node &node) { return node.needsDigits; },
      [](const Node &node) {
        return passesErrors(node) &&
               (!(node.adds || node.scales) || onlyAdjusts(node));
      });
  return true;
}
