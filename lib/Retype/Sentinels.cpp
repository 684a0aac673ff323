//===- Sentinels.cpp - Comparing floats with constants --------------------===//

#include "Sentinels.h"

#include "Numbers.h"
#include "Recipes.h"
#include "Semantics.h"
#include "Ways.h"
#include "scalpel/Support/Erasure.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Whether `node` can hand on a rounded number as it is.
static bool mayCopy(const Node &node) {
  return passesErrors(node) && !node.adds && !node.scales;
}

void retype::findSentinelTests(Graph &graph) {
  auto bringsInexact = [&](const Edge &edge) {
    std::optional<Elements> elements = Elements::get(getConstant(edge));
    return elements && elements->isSmall() &&
           elements->anyOf([&](double value) {
             return roundTo(graph.retyping.to, value) != value;
           });
  };
  for (Node &node : graph.nodes)
    if (compares(node) && (isa<arith::ExtFOp>(node.op) ||
                           llvm::any_of(node.ins, bringsInexact))) {
      graph.sentinelTests.push_back(&node);
      node.body = nullptr;
    }
  llvm::erase_if(graph.inBodies, [](Node *node) { return !node->body; });
}

void retype::narrowMixedTests(Graph &graph, const BitVector &wide) {
  if (graph.sentinelTests.empty())
    return;
  BitVector rounded = floodFrom(
      graph,
      [&](const Node &node) {
        return !wide[node.id] && (isFree(node) || node.role == Role::Boundary);
      },
      mayCopy);
  for (Node *test : graph.sentinelTests)
    if (llvm::any_of(test->ins, [&](Edge &edge) {
          return rounded[edge.from->id] && !getConstant(edge);
        }))
      test->role = Role::Boundary;
}

void retype::settleSentinelTests(Graph &graph) {
  if (graph.sentinelTests.empty())
    return;
  BitVector rounded = floodFrom(
      graph,
      [](const Node &node) { return !node.isOld && node.role != Role::Recipe; },
      mayCopy);
  for (Node *test : graph.sentinelTests)
    if (countOperands(*test, rounded) == 0) {
      test->isOld = true;
      test->form = graph.oldForm;
    }
}

/// What `value` rounds to, if it is a lone constant that the old type holds and
/// the new one only comes close to.
static TypedAttr roundSentinel(Value value, const Retyping &retyping) {
  Operation *op = lookThroughBody(value).getDefiningOp();
  std::optional<Elements> data =
      op ? Elements::get(getConstantValue(op)) : std::nullopt;
  double rounded = 0;
  if (!data || !data->isSplat() || !data->anyOf([&](double number) {
        rounded = roundTo(retyping.to, number);
        return roundTo(retyping.from, number) == number && rounded != number &&
               std::isnormal(rounded);
      }))
    return {};
  auto scalar = FloatAttr::get(getElementTypeOrSelf(value), rounded);
  if (auto shaped = dyn_cast<ShapedType>(value.getType()))
    return DenseElementsAttr::get(shaped, Attribute(scalar));
  return scalar;
}

void retype::roundExtendedSentinels(RewriterBase &rewriter, Graph &graph) {
  SmallVector<Value> released;
  for (OpOperand *use : graph.extendedTests) {
    Operation *test = use->getOwner();
    OpOperand &other = test->getOpOperand(1 - use->getOperandNumber());
    Value source = use->get().getDefiningOp()->getOperand(0);
    TypedAttr number = roundSentinel(other.get(), graph.retyping);
    if (!number || getElementTypeOrSelf(source) != graph.retyping.to)
      continue;
    released.push_back(other.get());
    rewriter.setInsertionPoint(test);
    Value rounded =
        arith::ConstantOp::create(rewriter, other.get().getLoc(), number);
    rewriter.modifyOpInPlace(test, [&] { other.set(rounded); });
  }
  eraseUnusedProducers(rewriter, released);
}
