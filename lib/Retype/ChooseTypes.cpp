//===- ChooseTypes.cpp - The old or the new type for each node ------------===//

#include "Convergence.h"
#include "Sensitivity.h"
#include "Sentinels.h"
#include "Ways.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Scalars that no tensor's elements flow through, such as counters and sizes,
/// are none of retyping's business. A sensitive one keeps its type as it is,
/// and still makes its linalg body wide.
static void pinUnrelatedScalars(Graph &graph) {
  auto isScalar = [](const Node &node) {
    return !node.isShaped && node.role != Role::Recipe;
  };
  if (llvm::none_of(graph.nodes, [&](const Node &node) {
        return isScalar(node) && node.role != Role::Pinned;
      }))
    return;
  BitVector related = flood(
      graph, Direction::Both,
      [](const Node &node) {
        return node.isShaped && node.role != Role::Recipe;
      },
      isScalar);
  for (Node &node : graph.nodes)
    if (isScalar(node) && !related[node.id] && node.role != Role::Sensitive &&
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
    node->isOld |=
        node->outs.first && llvm::all_of(node->outs, [&](Edge &edge) {
          return isOldUnranked(edge, edge.to);
        });
}

/// Calibration gives no range to a vector, so one that holds computed floats
/// stays so until it is written to a tensor.
static void keepComputedVectors(Graph &graph) {
  BitVector computed = flood(
      graph, Direction::Forward, [](const Node &node) { return node.isOld; },
      [](const Node &node) {
        return node.role == Role::Move && node.value &&
               isa<VectorType>(node.value.getType());
      });
  for (unsigned id : computed.set_bits())
    graph.nodes[id].isOld = true;
}

/// A contraction runs on integers only if all its operands can.
static void settleContractions(Graph &graph) {
  for (Contraction &contraction : graph.contractions) {
    Node *lhs = contraction.inputs[0]->to, *rhs = contraction.inputs[1]->to;
    lhs->isOld = rhs->isOld = lhs->isOld || rhs->isOld ||
                              contraction.init->to->role != Role::Accumulator;
    if (!lhs->isOld)
      continue;
    if (contraction.init->to->role == Role::Accumulator && !lhs->held &&
        !rhs->held)
      graph.miss(contraction.op, "'", contraction.op->getName(),
                 "' computes in ", graph.retyping.from,
                 ": an operand differs too much in size from call to call");
    else
      graph.miss(contraction.op, "'", contraction.op->getName(),
                 "' computes in ", graph.retyping.from,
                 ": an operand depends on a constant that does not fit ",
                 graph.retyping.to);
  }
}

/// Gives the old type to the nodes that have to follow those which have it.
static void spreadOldType(Graph &graph, const Cycles &cycles) {
  const Retyping &retyping = graph.retyping;
  settleContractions(graph);
  if (!retyping.widens())
    for (Node *node : findBodyMates(graph, [&](const Node &node) {
           return node.isOld &&
                  (node.role != Role::Pinned || retyping.quantizes());
         }))
      node->isOld = true;
  if (retyping.quantizes() && !retyping.quantization)
    keepComputedVectors(graph);
  settleCarriedValues(cycles);
  avoidUnrankedConversions(graph);

  // Moving elements is no reason to convert them there and back.
  BitVector moved = flood(
      graph, Direction::Forward,
      [&](const Node &node) {
        return node.isOld || (node.isWideCast && !retyping.widens());
      },
      [](const Node &node) {
        return node.role == Role::Move && !node.isSettled;
      });
  BitVector between =
      findBefore(graph, [](const Node &node) { return node.isOld; }, moved);
  for (unsigned id : between.set_bits())
    graph.nodes[id].isOld = true;
  // Those moves may be on unranked tensors too.
  avoidUnrankedConversions(graph);
  for (Node &node : graph.nodes)
    node.form = node.isOld ? graph.oldForm : graph.newForm;
}

static void explainLinks(Graph &graph) {
  DenseSet<const Node *> open(llvm::from_range, graph.openLinks);
  auto stays = [&](const Node &node) {
    return node.isOld && open.contains(&node);
  };
  graph.missBoundaries(stays, ": it passes values to ops that need that type");
}

void retype::chooseTypes(Graph &graph) {
  pinUnrelatedScalars(graph);
  Cycles cycles = findCycles(graph);
  const Retyping &retyping = graph.retyping;
  if (!retyping.widens() && !retyping.narrowAccumulators)
    protectLoopSums(graph, cycles);
  if (retyping.quantizes())
    findSentinelTests(graph);
  else if (!retyping.widens())
    protectSensitive(graph);
  protectSolverInputs(graph);
  bool hasOld = false;
  for (Node &node : graph.nodes) {
    node.isOld |= node.role >= Role::Accumulator;
    hasOld |= node.isOld;
  }
  if (hasOld)
    spreadOldType(graph, cycles);
  settleSentinelTests(graph);
  if (graph.explains)
    explainLinks(graph);
}
