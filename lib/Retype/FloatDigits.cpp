//===- FloatDigits.cpp - Floats that need all their digits ----------------===//

#include "Sensitivity.h"
#include "Ways.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static bool hasDigitsAtStake(const Graph &graph) {
  return llvm::any_of(graph.nodes,
                      [](const Node &node) { return node.needsDigits; });
}

/// Angles and indices that are computed from positions and constants, as in a
/// rotary embedding or a resize, keep all their digits.
void retype::protectPositions(Graph &graph) {
  if (!hasDigitsAtStake(graph))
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
