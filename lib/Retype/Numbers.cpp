//===- Numbers.cpp - What lone constants add up to ------------------------===//

#include "Numbers.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static Number readConstant(Attribute constant) {
  std::optional<Elements> elements = Elements::get(constant);
  if (!elements || !elements->isSplat())
    return {};
  Extremes extremes = elements->getExtremes();
  if (extremes.hasNegativeInfinity || extremes.hasPositiveInfinity)
    return {};
  return {0, extremes.min + extremes.max};
}

static Number evaluateSum(const Node &node, ArrayRef<Number> numbers) {
  Number sum = {0, 0};
  for (Edge &edge : node.ins) {
    if (!edge.carriesElements())
      continue;
    if (edge.effect != Effect::Carry && edge.effect != Effect::Negate)
      return {};
    Number term = numbers[edge.from->id];
    sum.offset += edge.effect == Effect::Negate ? -term.offset : term.offset;
    if (!term.isConstant())
      sum.factor = 1;
  }
  return sum;
}

static Number evaluateProduct(const Node &node, ArrayRef<Number> numbers,
                              bool shifts) {
  double factor = 1, offset = 1;
  int numData = 0;
  for (Edge &edge : node.ins) {
    if (!edge.carriesElements())
      continue;
    Number term = numbers[edge.from->id];
    bool isAmount = shifts && edge.use->getOperandNumber() == 1;
    bool divides =
        edge.effect == Effect::Divisor || edge.effect == Effect::Reciprocal;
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
static Number evaluateMove(const Node &node, ArrayRef<Number> numbers) {
  const Edge *only = nullptr;
  for (Edge &edge : node.ins)
    if (edge.carriesElements() && std::exchange(only, &edge))
      return {};
  if (!only || only->effect != Effect::Carry)
    return {};
  return numbers[only->from->id];
}

Number retype::evaluate(const Node &node, ArrayRef<Number> numbers) {
  if (node.constant)
    return readConstant(node.constant);
  if (node.adds)
    return evaluateSum(node, numbers);
  if (node.role == Role::Move)
    return evaluateMove(node, numbers);
  bool shifts = isa<arith::ShLIOp, tosa::LogicalLeftShiftOp>(node.op);
  return node.scales || shifts ? evaluateProduct(node, numbers, shifts)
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

std::optional<Bounds>
retype::findBounds(Graph &graph, const Node &node,
                   ArrayRef<std::optional<Bounds>> known) {
  if (std::optional<Elements> elements = Elements::get(node.constant)) {
    Extremes extremes = graph.getExtremes(node.constant, *elements);
    return Bounds{extremes.min, extremes.max};
  }
  if (!node.adds && !node.scales && node.role != Role::Move)
    return std::nullopt;
  std::optional<Bounds> bounds;
  for (Edge &edge : node.ins) {
    if (!edge.carriesElements())
      continue;
    std::optional<Bounds> term = known[edge.from->id];
    if (!term || edge.effect == Effect::Divisor ||
        edge.effect == Effect::Reciprocal)
      return std::nullopt;
    if (edge.effect == Effect::Negate)
      term = {-term->max, -term->min};
    bounds = bounds ? combine(node, *bounds, *term) : *term;
  }
  return bounds;
}
