//===- Seeds.cpp - Where misfits start ------------------------------------===//

#include "Seeds.h"

#include "Numbers.h"
#include "Ways.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>
#include <functional>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Among values that are quantized, one beyond this is taken for a mask or a
/// limit, which would leave no resolution for the data.
static constexpr double kLargestQuantized = 65504;

/// Whether rounding `value` changes its distance from 1 or -1 by over an
/// eighth.
static bool losesDistanceFromOne(double value, Type type) {
  double distance = std::abs(1 - std::abs(value));
  if (distance == 0 || distance > 0.125)
    return false;
  return std::abs(roundTo(type, value) - value) > distance / 8;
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
  if (isa<IntegerType>(retyping.to)) {
    auto [min, max] = getIntegerLimits(retyping.to);
    return value < min || value > max ? huge : 0;
  }
  if (losesDistanceFromOne(value, retyping.to))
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

static Misfits getMisfits(const Extremes &extremes, const Retyping &retyping) {
  Misfits misfits = 0;
  auto add = [&](double value) { misfits |= getMisfits(value, retyping); };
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
static Misfits getDerivedMisfits(const Node &node, const Magnitude &magnitude,
                                 const Magnitudes &known,
                                 const Retyping &retyping) {
  if (retyping.quantizes()) {
    bool guards = llvm::any_of(node.ins, [&](Edge &edge) {
      Number bound = known.get(*edge.from).number;
      return bound.isConstant() && guardsPole(edge.effect, bound.offset);
    });
    return guards ? kNearPole : 0;
  }
  auto [number, bounds] = magnitude;
  if (number.isConstant())
    return node.role == Role::Move ? 0 : getMisfits(number.offset, retyping);
  Misfits misfits = 0;
  if (bounds)
    misfits =
        getMisfits(bounds->min, retyping) | getMisfits(bounds->max, retyping);
  if (node.role != Role::Move && !number.isPlainData())
    misfits |= getMisfits(number.offset, retyping) |
               (getMisfits(number.factor, retyping) & kHuge ? kHuge : 0);
  return misfits & kHuge;
}

/// Whether `node` takes away a constant that was added to some data, as
/// `(x + 0x1.8p23) - 0x1.8p23` does to round them, and that is too large for
/// `type` to hold whole numbers beside it.
static bool cancelsOffset(const Node &node, Number result,
                          const Magnitudes &known, Type type) {
  return node.adds && llvm::any_of(node.ins, [&](Edge &edge) {
           Number term = known.get(*edge.from).number;
           if (term.isConstant() ||
               std::abs(term.offset) <= std::abs(result.offset) ||
               (edge.effect != Effect::Carry && edge.effect != Effect::Negate))
             return false;
           auto real = dyn_cast<FloatType>(type);
           return real && std::abs(term.offset) >=
                              std::ldexp(std::max(1.0, std::abs(result.offset)),
                                         real.getFPMantissaWidth());
         });
}

/// Sets the misfits that start at `node`, and returns its magnitude.
static Magnitude seed(Graph &graph, Node &node, const Magnitudes &known) {
  const Retyping &retyping = graph.retyping;
  if (node.isClamp) {
    Magnitude magnitude = known.derive(node);
    seedClamp(node, retyping);
    return magnitude;
  }
  if (!node.constant) {
    Magnitude magnitude = known.derive(node);
    node.produced = node.held =
        getDerivedMisfits(node, magnitude, known, retyping);
    node.needsDigits |=
        cancelsOffset(node, magnitude.number, known, retyping.to);
    return magnitude;
  }
  std::optional<Elements> elements = Elements::get(node.constant);
  if (!elements)
    return {};
  Extremes extremes = graph.getExtremes(*elements);
  Magnitude magnitude = measureConstant(extremes, elements->isSplat());
  if (node.ownsConstant())
    node.produced = node.held =
        magnitude.number.isConstant()
            ? getMisfits(magnitude.number.offset, retyping)
            : getMisfits(extremes, retyping);
  return magnitude;
}

/// The nodes whose distance from 1 may reach a divisor or a logarithm.
static BitVector findBeforePoles(Graph &graph) {
  auto findUpstream = [&](auto isEnd) {
    auto isOpen = [](const Node &node) { return !changesSize(node); };
    return floodFrom(
        graph, [&](const Node &node) { return isEnd(node) && isOpen(node); },
        isOpen, Direction::Backward);
  };
  auto isLogarithm = [](Edge &edge) {
    return edge.effect == Effect::Logarithm;
  };
  BitVector beforeDivisors = findUpstream([](const Node &node) {
    return llvm::any_of(node.outs, [](Edge &edge) { return edge.divides(); });
  });
  // An epsilon leaves a number that is near 1 far from zero.
  auto bringsEpsilon = [&](Edge &edge) {
    std::optional<Elements> term = Elements::get(getConstant(edge));
    return term && edge.carriesElements() &&
           graph.getExtremes(*term).getLargestMagnitude() < 0.5;
  };
  return findUpstream([&](const Node &node) {
    return llvm::any_of(node.outs, isLogarithm) ||
           (node.adds && beforeDivisors[node.id] &&
            llvm::none_of(node.ins, bringsEpsilon));
  });
}

/// Finds the numbers that are too close to 1 inside `tables`. That reads all
/// their elements, so it is done only where one of them would matter.
static void seedNearPoles(Graph &graph, ArrayRef<Node *> tables,
                          SmallVectorImpl<Node *> &seeds) {
  if (tables.empty() || llvm::none_of(graph.edges, std::mem_fn(&Edge::hasPole)))
    return;
  BitVector before = findBeforePoles(graph);
  DenseMap<Attribute, bool> isNear;
  for (Node *table : tables) {
    if (!before[table->id])
      continue;
    auto [entry, isNew] = isNear.try_emplace(table->constant);
    if (isNew)
      entry->second = Elements::get(table->constant)->anyOf([&](double value) {
        return losesDistanceFromOne(value, graph.retyping.to);
      });
    if (!entry->second)
      continue;
    if (!table->isSeed)
      seeds.push_back(table);
    table->isSeed = true;
    table->produced = table->held |= kNearPole;
  }
}

/// The output to which a linalg body yields `node`, unless that reduces.
static Node *getOutput(const Node &node) {
  if (node.body)
    for (Edge &edge : node.outs)
      if (edge.to->op == node.body && edge.to->id < node.id &&
          !edge.to->reduces)
        return edge.to;
  return nullptr;
}

SmallVector<Node *> retype::seedMisfits(Graph &graph) {
  SmallVector<Node *> seeds, tables;
  Magnitudes known(graph.nodes.size());
  for (Node &next : graph.nodes) {
    if (!next.constant && !next.isClamp && !known.hasKnownOperand(next))
      continue;
    // An output comes before the body that computes it, so go back to it.
    for (Node *node = &next; node; node = getOutput(*node)) {
      Magnitude magnitude = seed(graph, *node, known);
      node->isSeed = node->produced != 0;
      node->hasOffset = magnitude.number.offset != 0;
      if (node->isSeed)
        seeds.push_back(node);
      if (!magnitude.number.isConstant() && magnitude.bounds &&
          node->ownsConstant())
        tables.push_back(node);
      // From here on it is followed as a misfit, and explained once.
      if (!(node->produced & kHuge))
        known.set(*node, magnitude);
    }
  }
  if (!graph.retyping.to.isInteger())
    seedNearPoles(graph, tables, seeds);
  return seeds;
}
