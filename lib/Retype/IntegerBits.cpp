//===- IntegerBits.cpp - Integers that need their high bits ---------------===//

#include "Sensitivity.h"
#include "Ways.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Whether `node` may make a large integer small: a hash's remainder, a
/// fixed-point shift, a clamp, or an op that is not understood.
static bool shrinks(const Node &node) {
  return (keepsOldType(node) && !node.isSignature) || node.picks ||
         divides(node);
}

static bool multiplies(const Node &node) {
  return node.scales && !divides(node);
}

/// Whether the results of `node` show that an operand has wrapped.
static bool readsAllBits(const Node &node) {
  return node.needsDigits || compares(node) || shrinks(node);
}

/// Wrapping does no harm to a sum or a product whose result fits. It does on
/// the way to an op that reads all its bits.
static void protectIntegerProducts(Graph &graph) {
  protectWays(
      graph,
      [](const Node &node) { return node.isWideCast || multiplies(node); },
      readsAllBits, passesErrors);
}

/// A constant in the upper half of the range, such as an "infinite" distance, a
/// modulus or the bound of a clamp, shows that a sum beside it may not fit.
static void protectSumsAtTheLimit(Graph &graph) {
  double half =
      std::ldexp(1, int(graph.retyping.to.getIntOrFloatBitWidth()) - 2);
  auto isNearLimit = [&](const Node &node) {
    std::optional<Elements> data = getData(node);
    return data && data->isSplat() &&
           graph.getExtremes(*data).getLargestMagnitude() >= half;
  };
  if (llvm::none_of(graph.nodes, isNearLimit))
    return;
  BitVector large = floodFrom(graph, isNearLimit, [](const Node &node) {
    return node.role == Role::Move && !node.picks;
  });
  auto readsLarge = [&](const Node &node) {
    return countOperands(node, large) != 0;
  };
  protectWays(
      graph, [&](const Node &node) { return node.adds && readsLarge(node); },
      readsAllBits, passesErrors);
  protectWays(
      graph, [](const Node &node) { return node.adds; },
      [&](const Node &node) { return shrinks(node) && readsLarge(node); },
      passesErrors);
}

/// A program that extends two integers before it adds or multiplies them
/// expects the result to need the bits, whatever its data are. So does one with
/// a cast that can fill them.
static void protectExtendedIntegers(Graph &graph) {
  unsigned width = graph.retyping.to.getIntOrFloatBitWidth();
  auto extends = [&](const Node &node) {
    if (node.role != Role::Recipe || node.constant ||
        !isa<arith::ExtSIOp, arith::ExtUIOp, tosa::CastOp>(node.op))
      return false;
    Type source = getElementTypeOrSelf(node.op->getOperand(0));
    return source.isInteger() && 2 * source.getIntOrFloatBitWidth() >= width;
  };
  if (llvm::none_of(graph.nodes, [&](const Node &node) {
        return node.isWideCast || extends(node);
      }))
    return;
  BitVector extended = floodFrom(graph, extends, [](const Node &node) {
    return node.role == Role::Move || node.role == Role::Recipe ||
           (node.adds && onlyAdjusts(node));
  });
  auto needsBits = [&](const Node &node) {
    return node.isWideCast || ((node.adds || multiplies(node)) &&
                               countOperands(node, extended) >= 2);
  };
  auto isEnd = [](const Node &node) {
    return readsAllBits(node) || keepsOldType(node);
  };
  protectWays(graph, needsBits, isEnd, [](const Node &node) {
    return passesErrors(node) || node.role == Role::Recipe;
  });
}

void retype::protectIntegerBits(Graph &graph) {
  protectIntegerProducts(graph);
  protectSumsAtTheLimit(graph);
  protectExtendedIntegers(graph);
}
