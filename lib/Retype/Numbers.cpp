//===- Numbers.cpp - What lone constants add up to ------------------------===//

#include "Numbers.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

double retype::roundTo(Type type, double value) {
  APFloat rounded(value);
  bool isInexact;
  rounded.convert(cast<FloatType>(type).getFloatSemantics(),
                  APFloat::rmNearestTiesToEven, &isInexact);
  return rounded.convertToDouble();
}

static Number evaluateSum(const Node &node, const Magnitudes &known) {
  Number sum = {0, 0};
  for (Edge &edge : node.ins) {
    if (!edge.carriesElements())
      continue;
    if (edge.effect != Effect::Carry && edge.effect != Effect::Negate)
      return {};
    Number term = known.get(*edge.from).number;
    sum.offset += edge.effect == Effect::Negate ? -term.offset : term.offset;
    if (!term.isConstant())
      sum.factor = 1;
  }
  return sum;
}

static Number evaluateProduct(const Node &node, const Magnitudes &known,
                              bool shifts) {
  double factor = 1, offset = 1;
  int numData = 0;
  for (Edge &edge : node.ins) {
    if (!edge.carriesElements())
      continue;
    Number term = known.get(*edge.from).number;
    bool isAmount = shifts && edge.use->getOperandNumber() == 1;
    bool divides = edge.divides();
    if (term.isConstant()) {
      factor *= isAmount  ? std::exp2(term.offset)
                : divides ? 1 / term.offset
                          : term.offset;
      continue;
    }
    if (isAmount || divides || ++numData > 1)
      return {};
    offset = term.offset;
  }
  if (!std::isfinite(factor * offset))
    return {};
  return {numData ? factor : 0, factor * offset};
}

/// The number of the only operand whose elements `node` reads, if there is one.
static Number evaluateMove(const Node &node, const Magnitudes &known) {
  const Edge *only = nullptr;
  for (Edge &edge : node.ins)
    if (edge.carriesElements() && std::exchange(only, &edge))
      return {};
  if (!only || only->effect != Effect::Carry)
    return {};
  return known.get(*only->from).number;
}

static Number evaluate(const Node &node, const Magnitudes &known) {
  if (node.adds)
    return evaluateSum(node, known);
  if (node.role == Role::Move)
    return evaluateMove(node, known);
  bool shifts = isa<arith::ShLIOp, tosa::LogicalLeftShiftOp>(node.op);
  return node.scales || shifts ? evaluateProduct(node, known, shifts)
                               : Number();
}

static Bounds combine(const Node &node, Bounds lhs, Bounds rhs) {
  if (node.adds)
    return {lhs.min + rhs.min, lhs.max + rhs.max};
  if (!node.scales)
    return {std::min(lhs.min, rhs.min), std::max(lhs.max, rhs.max)};
  auto [min, max] = std::minmax({lhs.min * rhs.min, lhs.min * rhs.max,
                                 lhs.max * rhs.min, lhs.max * rhs.max});
  return {min, max};
}

static std::optional<Bounds> findBounds(const Node &node,
                                        const Magnitudes &known) {
  if (!node.adds && !node.scales && node.role != Role::Move)
    return std::nullopt;
  std::optional<Bounds> bounds;
  for (Edge &edge : node.ins) {
    if (!edge.carriesElements())
      continue;
    std::optional<Bounds> term = known.get(*edge.from).bounds;
    if (!term || edge.divides())
      return std::nullopt;
    if (edge.effect == Effect::Negate)
      term = {-term->max, -term->min};
    bounds = bounds ? combine(node, *bounds, *term) : *term;
  }
  return bounds;
}

Magnitude retype::measureConstant(const Extremes &extremes, bool isSplat) {
  Magnitude magnitude = {{}, Bounds{extremes.min, extremes.max}};
  if (isSplat && !extremes.hasNegativeInfinity && !extremes.hasPositiveInfinity)
    magnitude.number = {0, extremes.min + extremes.max};
  return magnitude;
}

Magnitude Magnitudes::derive(const Node &node) const {
  return {evaluate(node, *this), findBounds(node, *this)};
}
