//===- ChooseTypes.cpp - The old or the new type for each node ------------===//

#include "Graph.h"
#include "Reachability.h"
#include "Sensitivity.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Scalars that no tensor's elements flow through, such as counters and sizes,
/// are none of retyping's business.
static void pinUnrelatedScalars(Graph &graph) {
  auto isScalar = [](const Node &node) {
    return !node.isShaped && node.role != Role::Recipe;
  };
  if (llvm::none_of(graph.nodes, isScalar))
    return;
  BitVector related = flood(
      graph, Direction::Both,
      [](const Node &node) {
        return node.isShaped && node.role != Role::Recipe;
      },
      isScalar);
  for (Node &node : graph.nodes)
    if (isScalar(node) && !related[node.id] &&
        llvm::none_of(node.ins, [](Edge &edge) {
          return edge.from->isShaped && edge.from->role == Role::Recipe;
        }))
      node.role = Role::Pinned;
}

/// A loop carries a value in the type that it computes it in. Converting in
/// each iteration is slow, and keeps bufferization from updating the value in
/// place.
static void settleCarriedValues(const Cycles &cycles) {
  for (ArrayRef<Node *> cycle : cycles) {
    bool isCarried = false, computesOld = false, computesNew = false;
    for (Node *node : cycle) {
      isCarried |= isa<LoopLikeOpInterface>(node->op);
      computesOld |= node->isOld;
      computesNew |= !node->isOld && node->role != Role::Move;
    }
    if (!isCarried || computesOld == computesNew)
      continue;
    for (Node *node : cycle) {
      node->isOld = computesOld;
      node->isSettled = true;
    }
  }
}

/// Converting an unranked tensor takes a loop and two reshapes, so conversions
/// move to where the rank is known.
static void avoidUnrankedConversions(Graph &graph) {
  auto isOldUnranked = [](const Edge &edge, const Node *end) {
    return end->isOld && edge.use &&
           isa<UnrankedTensorType>(edge.use->get().getType());
  };
  for (Node *node : graph.unrankedMoves)
    node->isOld |= llvm::any_of(
        node->ins, [&](Edge &edge) { return isOldUnranked(edge, edge.from); });
  for (Node *node : llvm::reverse(graph.unrankedMoves))
    node->isOld |= llvm::any_of(
        node->outs, [&](Edge &edge) { return isOldUnranked(edge, edge.to); });
}

void retype::chooseTypes(Graph &graph) {
  const Retyping &retyping = graph.retyping;
  pinUnrelatedScalars(graph);
  Cycles cycles = findCycles(graph);
  if (!retyping.widens() && !retyping.quantizes())
    protectSensitive(graph, cycles);
  for (Node &node : graph.nodes)
    node.isOld |= node.role >= Role::Accumulator;
  for (Contraction &contraction : graph.contractions) {
    Node *lhs = contraction.inputs[0]->to, *rhs = contraction.inputs[1]->to;
    lhs->isOld = rhs->isOld = lhs->isOld || rhs->isOld ||
                              contraction.init->to->role != Role::Accumulator;
    if (lhs->isOld)
      graph.miss(contraction.op, "'", contraction.op->getName(),
                 "' computes in ", retyping.from,
                 ": an operand depends on a constant that does not fit ",
                 retyping.to);
  }

  auto isOld = [](const Node &node) { return node.isOld; };
  if (!retyping.widens())
    for (Node *node : findBodyMates(graph, [&](const Node &node) {
           return node.isOld &&
                  (node.role != Role::Pinned || retyping.quantizes());
         }))
      node->isOld = true;
  settleCarriedValues(cycles);
  avoidUnrankedConversions(graph);
  auto isOldOrWide = [&](const Node &node) {
    return node.isOld || (node.isWideCast && !retyping.widens());
  };
  // Moving elements is no reason to convert them there and back.
  BitVector between = findBefore(
      graph, isOld,
      flood(graph, Direction::Forward, isOldOrWide, [](const Node &node) {
        return node.role == Role::Move && !node.isSettled;
      }));
  for (Node &node : graph.nodes) {
    node.isOld |= between[node.id];
    node.form = node.isOld ? graph.oldForm : graph.newForm;
  }
}
