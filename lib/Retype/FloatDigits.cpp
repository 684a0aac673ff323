//===- FloatDigits.cpp - Floats that need all their digits ----------------===//

#include "Sensitivity.h"
#include "Ways.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Coordinates are mixed in sums of up to this many products, and the
/// activations of a network in longer ones.
static constexpr int64_t kMaxPositionTerms = 8;

static bool hasDigitsAtStake(const Graph &graph) {
  return llvm::any_of(graph.nodes,
                      [](const Node &node) { return node.needsDigits; });
}

/// The sources, and the nodes that depend on one. A callee's argument does only
/// if it does in every call, since one call is enough to need its digits.
template <typename IsSource>
static BitVector findData(Graph &graph, IsSource isSource) {
  auto floodData = [&](auto isOpen) {
    return floodFrom(graph, isSource, isOpen, Direction::Forward,
                     /*throughSums=*/true);
  };
  // Start from all that may be data, since one call can feed the next.
  BitVector data = floodData([](const Node &) { return true; });
  if (graph.calls.empty())
    return data;
  // How many more of its operands each node has to lose to be no data.
  std::vector<size_t> margins(graph.nodes.size());
  SmallVector<Node *> lost;
  for (Node &node : graph.nodes) {
    if (!data[node.id] || isSource(node))
      continue;
    size_t withData = 0, without = 0;
    for (Edge &edge : node.ins)
      (data[edge.from->id] ? withData : without) += !edge.isShapeOnly;
    if (!node.isLink || !isa_and_present<BlockArgument>(node.value))
      margins[node.id] = withData;
    else if (without == 0)
      margins[node.id] = 1;
    else
      lost.push_back(&node);
  }
  if (lost.empty())
    return data;
  while (!lost.empty()) {
    Node *node = lost.pop_back_val();
    data.reset(node->id);
    for (Edge &edge : node->outs)
      if (size_t &margin = margins[edge.to->id];
          !edge.isShapeOnly && margin != 0 && --margin == 0)
        lost.push_back(edge.to);
  }
  // A loop can be all that is left to feed itself.
  return floodData([&](const Node &node) { return data[node.id]; });
}

/// Whether `node` is part of a convolution or a long matmul.
static bool isLayer(const Node &node) {
  if (node.role != Role::Accumulator && !hasOperand(node, {Effect::Sum}))
    return false;
  if (auto matmul = dyn_cast<tosa::MatMulOp>(node.op)) {
    auto lhs = dyn_cast<RankedTensorType>(matmul.getA().getType());
    return lhs && lhs.getShape().back() > kMaxPositionTerms;
  }
  auto op = dyn_cast<linalg::LinalgOp>(node.op);
  if (!op || op.getNumDpsInputs() < 2)
    return isa<tosa::Conv2DOp, tosa::Conv3DOp, tosa::DepthwiseConv2DOp,
               tosa::TransposeConv2DOp>(node.op);
  double terms = 1;
  for (auto [kind, length] :
       llvm::zip_equal(op.getIteratorTypesArray(), op.getStaticLoopRanges()))
    if (kind == utils::IteratorType::reduction && ShapedType::isStatic(length))
      terms *= double(length);
  return terms > kMaxPositionTerms;
}

/// The free nodes that constants alone make, on their way to an end.
template <typename IsEnd>
static BitVector findConstantWays(Graph &graph, IsEnd isEnd) {
  if (llvm::none_of(graph.nodes, isEnd))
    return {};
  BitVector data = findData(
      graph, [](const Node &node) { return !isFree(node) && !node.constant; });
  return flood(graph, Direction::Backward, isEnd, [&](const Node &node) {
    return isFree(node) && !data[node.id];
  });
}

/// A table of decay rates reaches its power with all its digits, whether it is
/// moved, passed or adjusted by other constants on the way.
void retype::protectMagnifiedConstants(Graph &graph) {
  BitVector ways =
      findConstantWays(graph, [](const Node &node) { return node.magnifies; });
  for (unsigned id : ways.set_bits())
    graph.nodes[id].role = Role::Sensitive;
}

/// An exact 364 is below the threshold 365 only if that is exact too.
void retype::protectThresholds(Graph &graph, const BitVector &large) {
  BitVector ways = findConstantWays(graph, [&](const Node &node) {
    return !node.value && (node.isOld || node.role == Role::Sensitive) &&
           countOperands(node, large) != 0;
  });
  for (unsigned id : ways.set_bits())
    graph.nodes[id].isOld = true;
}

/// Angles and indices that are computed from positions and constants, as in a
/// rotary embedding or a resize, keep all their digits.
void retype::protectPositions(Graph &graph) {
  if (!hasDigitsAtStake(graph))
    return;
  BitVector sources(graph.nodes.size());
  for (Node &node : graph.nodes)
    sources[node.id] = isInput(node) || isLayer(node);
  BitVector data =
      findData(graph, [&](const Node &node) { return sources[node.id]; });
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
