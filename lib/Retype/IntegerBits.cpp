//===- IntegerBits.cpp - Integers that need their high bits ---------------===//

#include "Sensitivity.h"
#include "Ways.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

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

/// Wrapping does no harm to a sum or a product whose result fits. It does on
/// the way to an op that shrinks it.
static void protectIntegerProducts(Graph &graph) {
  protectWays(
      graph,
      [](const Node &node) { return node.isWideCast || multiplies(node); },
      shrinks, passesErrors);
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
  auto readsAllBits = [](const Node &node) {
    return node.needsDigits || keepsOldType(node) || compares(node) ||
           shrinks(node);
  };
  protectWays(graph, needsBits, readsAllBits, [](const Node &node) {
    return passesErrors(node) || node.role == Role::Recipe;
  });
}

void retype::protectIntegerBits(Graph &graph) {
  protectIntegerProducts(graph);
  protectExtendedIntegers(graph);
}
