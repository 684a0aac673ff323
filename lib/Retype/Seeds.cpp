//===- Seeds.cpp - Where misfits start ------------------------------------===//

#include "Graph.h"
#include "Numbers.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Among values that are quantized, one beyond this is taken for a mask or a
/// limit, which would leave no resolution for the data.
static constexpr double kLargestQuantized = 65504;

/// Whether rounding `value` changes its distance from 1 or -1 by over an
/// eighth.
static bool losesDistanceFromOne(double value, FloatType type) {
  double distance = std::abs(1 - std::abs(value));
  if (distance == 0 || distance > 0.125)
    return false;
  APFloat rounded(value);
  bool isInexact;
  rounded.convert(type.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                  &isInexact);
  return std::abs(rounded.convertToDouble() - value) > distance / 8;
}

static Misfits getMisfits(double value, const Retyping &retyping) {
  Misfits huge = value < 0 ? kHugeNegative : kHugePositive;
  if (retyping.quantizes()) {
    if (std::abs(value) > kLargestQuantized)
      return huge;
    return retyping.quantization && value != 0 &&
                   std::abs(value) <= retyping.quantization->scale / 2
               ? kTiny
               : 0;
  }
  if (retyping.to.isInteger()) {
    auto [min, max] = getIntegerLimits(retyping.to);
    return value < min || value > max ? huge : 0;
  }
  if (losesDistanceFromOne(value, cast<FloatType>(retyping.to)))
    return kNearPole;
  // The normal range of every float type holds these.
  if (value == 0 || (std::abs(value) >= 0x1p-14 && std::abs(value) <= 0x1p15))
    return 0;
  bool isInexact;
  APFloat::opStatus status =
      APFloat(value).convert(cast<FloatType>(retyping.to).getFloatSemantics(),
                             APFloat::rmNearestTiesToEven, &isInexact);
  return status & APFloat::opOverflow    ? huge
         : status & APFloat::opUnderflow ? kTiny
                                         : 0;
}

static Misfits getMisfits(Graph &graph, Attribute constant) {
  std::optional<Elements> elements = Elements::get(constant);
  if (!elements)
    return 0;
  Extremes extremes = graph.getExtremes(constant, *elements);
  Misfits misfits = 0;
  auto add = [&](double value) {
    misfits |= getMisfits(value, graph.retyping);
  };
  if (std::isfinite(extremes.smallest))
    add(extremes.smallest);
  misfits &= kTiny;
  add(extremes.min);
  add(extremes.max);
  if (extremes.hasNegativeInfinity)
    add(-Extremes::kInfinity);
  if (extremes.hasPositiveInfinity)
    add(Extremes::kInfinity);
  return misfits;
}

/// Whether a maximum or a minimum with `bound` may be there to keep data off
/// zero or one. No grid is sure to tell the bound from these.
static bool guardsPole(Effect effect, double bound) {
  return bound != 0 && ((effect == Effect::Maximum && bound > -1) ||
                        (effect == Effect::Minimum && bound < 1));
}

/// A clamp's bounds are constants too. One that is out of range on its own side
/// just saturates.
static void seedClamp(Node &node, const Retyping &retyping) {
  auto clamp = cast<tosa::ClampOp>(node.op);
  double min = *getNumber(clamp.getMinVal());
  double max = *getNumber(clamp.getMaxVal());
  node.produced = node.held = (getMisfits(min, retyping) & ~kHugeNegative) |
                              (getMisfits(max, retyping) & ~kHugePositive);
  if (node.held && node.role != Role::Pinned)
    node.role = Role::Sensitive;
  if (retyping.quantizes() &&
      (guardsPole(Effect::Maximum, min) || guardsPole(Effect::Minimum, max)))
    node.produced |= kNearPole;
}

/// The misfits that `node` makes of constants which fit.
static Misfits getDerivedMisfits(const Node &node, ArrayRef<Number> numbers,
                                 const Retyping &retyping) {
  if (retyping.quantizes()) {
    bool guards = llvm::any_of(node.ins, [&](Edge &edge) {
      Number bound = numbers[edge.from->id];
      return bound.isConstant() && guardsPole(edge.effect, bound.offset);
    });
    return guards ? kNearPole : 0;
  }
  Number number = numbers[node.id];
  if (node.role == Role::Move || (number.factor == 1 && number.offset == 0))
    return 0;
  if (number.isConstant())
    return getMisfits(number.offset, retyping);
  return (getMisfits(number.offset, retyping) & kHuge) |
         (getMisfits(number.factor, retyping) & kHuge ? kHuge : 0);
}

SmallVector<Node *> retype::seedMisfits(Graph &graph) {
  SmallVector<Node *> seeds;
  std::vector<Number> numbers(graph.nodes.size());
  std::vector<std::optional<Bounds>> bounds(graph.nodes.size());
  for (Node &node : graph.nodes) {
    Number number = numbers[node.id] = evaluate(node, numbers);
    // A lone number is followed exactly, and a table of them by its bounds.
    std::optional<Bounds> range = bounds[node.id] =
        findBounds(graph, node, bounds);
    if (node.constant && (node.role != Role::Recipe || !node.ins.first)) {
      node.produced = node.held =
          number.isConstant() ? getMisfits(number.offset, graph.retyping)
                              : getMisfits(graph, node.constant);
    } else if (node.isClamp) {
      seedClamp(node, graph.retyping);
    } else if (!node.constant) {
      node.produced = node.held =
          getDerivedMisfits(node, numbers, graph.retyping);
      if (range && !number.isConstant() && !graph.retyping.quantizes())
        node.produced = node.held |=
            kHuge & (getMisfits(range->min, graph.retyping) |
                     getMisfits(range->max, graph.retyping));
    }
    node.isSeed = node.produced != 0;
    node.hasOffset = number.offset != 0;
    if (node.isSeed)
      seeds.push_back(&node);
    // From here on it is followed as a misfit, and explained once.
    if (node.produced & kHuge) {
      numbers[node.id] = {};
      bounds[node.id].reset();
    }
  }
  return seeds;
}
