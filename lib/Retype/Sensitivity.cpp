//===- Sensitivity.cpp - Arithmetic that stays wide -----------------------===//

#include "Sensitivity.h"

#include "Reachability.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static bool hasOperand(const Node &node,
                       std::initializer_list<Effect> effects) {
  return llvm::any_of(node.ins, [&](Edge &edge) {
    return llvm::is_contained(effects, edge.effect);
  });
}

/// Whether `node` builds up a total if its result is fed back to it.
static bool accumulates(const Node *node) {
  // Unknown ops count as sums elsewhere, only to be safe about sizes.
  bool isKnown = node->role == Role::Pinned ? isa<linalg::LinalgOp>(node->op)
                                            : !node->isGeneric;
  return node->adds || node->scales ||
         (isKnown && hasOperand(*node, {Effect::Sum}));
}

/// An addition or a product that feeds itself is a reduction. Where it does so
/// through a call, the signature must not round it on the way.
static void protectLoopSums(Graph &graph, const Cycles &cycles) {
  for (ArrayRef<Node *> cycle : cycles) {
    if (llvm::none_of(cycle, accumulates))
      continue;
    for (Node *node : cycle) {
      if (node->isSignature && node->role == Role::Boundary)
        graph.miss(node->op, "an argument or a result stays ",
                   graph.retyping.from,
                   ": a loop carries a sum through it, or a recursion does");
      else if (!accumulates(node) || node->role != Role::Arithmetic)
        continue;
      node->role = Role::Sensitive;
    }
  }
}

/// Angles and indices that are computed from positions and constants, as in a
/// rotary embedding or a resize, keep all their digits.
static void protectPositions(Graph &graph) {
  for (Node *node : graph.castSources)
    node->needsDigits = true;
  if (llvm::none_of(graph.nodes,
                    [](const Node &node) { return node.needsDigits; }))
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

/// Whether the node's values may be beyond the range of the new type.
static bool isWide(const Node &node) {
  return node.role == Role::Sensitive || node.role == Role::Accumulator ||
         node.isWideCast;
}

/// Makes sensitive each free node on a way from a start to an end, both
/// included, that passes only open nodes.
template <typename IsStart, typename IsEnd, typename IsOpen>
static void protectWays(Graph &graph, IsStart isStart, IsEnd isEnd,
                        IsOpen isOpen) {
  BitVector after = flood(graph, Direction::Forward, isStart, isOpen);
  BitVector before = flood(graph, Direction::Backward, isEnd, isOpen);
  // The tests read roles, so none changes until all are done.
  SmallVector<Node *> found;
  for (Node &node : graph.nodes)
    if (isFree(node) && (before[node.id] || isEnd(node)) &&
        (after[node.id] || isStart(node)))
      found.push_back(&node);
  for (Node *node : found)
    node->role = Role::Sensitive;
}

static BitVector markCastSources(const Graph &graph) {
  BitVector marks(graph.nodes.size());
  for (Node *node : graph.castSources)
    marks.set(node->id);
  return marks;
}

/// Whether an error in an operand of `node` can show in full in its results.
static bool passesErrors(const Node &node) {
  return isFree(node) ||
         (node.role >= Role::Sensitive &&
          !hasOperand(node, {Effect::Sum, Effect::Bound, Effect::Logarithm}));
}

/// A clamp or a scale can fit a float exactly to the range of an integer, or to
/// the size of a table. Rounding 32767 or 255.5 up would put it outside.
static void protectIntegerRanges(Graph &graph) {
  if (graph.castSources.empty())
    return;
  BitVector isCast = markCastSources(graph);
  protectWays(
      graph,
      [](const Node &node) {
        return node.constant || node.isClamp || isWide(node);
      },
      [&](const Node &node) { return isCast[node.id]; }, passesErrors);
}

/// Whether `node` makes a large integer small: a hash's remainder, a
/// fixed-point shift, a clamp.
static bool shrinks(const Node &node) {
  return node.role == Role::Sensitive ||
         (isFree(node) && hasOperand(node, {Effect::Divisor, Effect::Reciprocal,
                                            Effect::Remainder, Effect::Maximum,
                                            Effect::Minimum}));
}

static bool multiplies(const Node &node) {
  return node.scales &&
         !hasOperand(node, {Effect::Divisor, Effect::Reciprocal});
}

/// Wrapping does no harm to a sum or a product whose result fits. It does on
/// the way to an op that shrinks it.
static void protectIntegerProducts(Graph &graph) {
  protectWays(
      graph,
      [](const Node &node) { return node.isWideCast || multiplies(node); },
      shrinks, isFree);
}

/// A program that extends two integers before it adds or multiplies them
/// expects the result to need the bits, whatever its data are.
static void protectExtendedIntegers(Graph &graph) {
  unsigned width = graph.retyping.to.getIntOrFloatBitWidth();
  auto extends = [&](const Node &node) {
    if (node.role != Role::Recipe || node.constant ||
        !isa<arith::ExtSIOp, arith::ExtUIOp, tosa::CastOp>(node.op))
      return false;
    Type source = getElementTypeOrSelf(node.op->getOperand(0));
    return source.isInteger() && 2 * source.getIntOrFloatBitWidth() >= width;
  };
  if (llvm::none_of(graph.recipes, [&](Node *node) {
        return node->isWideCast || extends(*node);
      }))
    return;
  BitVector moved =
      flood(graph, Direction::Forward, extends, [](const Node &node) {
        return node.role == Role::Move || node.role == Role::Recipe;
      });
  auto needsBits = [&](const Node &node) {
    return node.isWideCast ||
           ((node.adds || multiplies(node)) &&
            llvm::count_if(node.ins, [&](Edge &edge) {
              return edge.carriesElements() &&
                     (moved[edge.from->id] || extends(*edge.from));
            }) >= 2);
  };
  BitVector isCast = markCastSources(graph);
  auto readsAllBits = [&](const Node &node) {
    bool compares = node.role == Role::Arithmetic && !node.value;
    return isCast[node.id] || compares || shrinks(node);
  };
  protectWays(graph, needsBits, readsAllBits, [](const Node &node) {
    return passesErrors(node) || node.role == Role::Recipe;
  });
}

/// Widens the arithmetic that belongs with sensitive nodes, as the steps of a
/// softmax or a normalization do.
static void spreadSensitivity(Graph &graph) {
  if (llvm::none_of(graph.nodes, isWide))
    return;
  auto isSensitive = [](const Node &node) {
    return node.role == Role::Sensitive;
  };
  for (Node *node : findBodyMates(graph, isSensitive))
    node->role = Role::Sensitive;
  // A quotient of huge values can be ordinary, as in exp(x) / (1 + exp(x)).
  // An op that keeps the old type may hand on what it is given.
  BitVector after =
      flood(graph, Direction::Forward, isWide, [](const Node &node) {
        return isFree(node) || node.role == Role::Pinned;
      });
  for (unsigned id : after.set_bits())
    if (isFree(graph.nodes[id]) &&
        hasOperand(graph.nodes[id],
                   {Effect::Divisor, Effect::Reciprocal, Effect::Remainder}))
      graph.nodes[id].role = Role::Sensitive;
  BitVector between = findBefore(graph, isSensitive, after);
  for (unsigned id : between.set_bits())
    if (isFree(graph.nodes[id]))
      graph.nodes[id].role = Role::Sensitive;

  // A wide sum may fit only once it is scaled, or once another is subtracted.
  // And a body that is handed a wide value loses nothing by converting last.
  BitVector moved =
      flood(graph, Direction::Forward, isWide, [](const Node &node) {
        return node.role == Role::Move || node.role == Role::Pinned;
      });
  for (Node &node : graph.nodes) {
    auto bringsWide = [&](Edge &edge) {
      return edge.carriesElements() &&
             (isWide(*edge.from) || (node.scales && moved[edge.from->id]));
    };
    if (node.role == Role::Arithmetic || (node.role == Role::Move && node.body))
      node.isOld = llvm::count_if(node.ins, bringsWide) >=
                   (node.scales || node.body ? 1 : 2);
  }
}

void retype::protectSensitive(Graph &graph, const Cycles &cycles) {
  if (!graph.retyping.narrowAccumulators)
    protectLoopSums(graph, cycles);
  if (graph.retyping.from.isInteger()) {
    protectIntegerProducts(graph);
    protectExtendedIntegers(graph);
  } else {
    protectPositions(graph);
    protectIntegerRanges(graph);
  }
  spreadSensitivity(graph);
}
