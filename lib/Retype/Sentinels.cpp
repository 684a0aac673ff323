//===- Sentinels.cpp - Comparing floats with constants --------------------===//

#include "Sentinels.h"

#include "Conversions.h"
#include "Numbers.h"
#include "Recipes.h"
#include "Semantics.h"
#include "Ways.h"
#include "scalpel/Support/Erasure.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Whether `node` can hand on a rounded number as it is.
static bool mayCopy(const Node &node) {
  return passesErrors(node) && !node.adds && !node.scales;
}

static bool testsEquality(Operation *op) {
  using Predicate = arith::CmpFPredicate;
  if (isa<arith::ExtFOp>(op))
    return llvm::any_of(op->getUsers(), testsEquality);
  auto compare = dyn_cast<arith::CmpFOp>(op);
  return compare ? llvm::is_contained({Predicate::OEQ, Predicate::ONE,
                                       Predicate::UEQ, Predicate::UNE},
                                      compare.getPredicate())
                 : isa<tosa::EqualOp>(op);
}

static bool isWhole(double number) { return number == std::floor(number); }

/// Whether `test` expects its operand to be exactly `number` at times. An order
/// against a fraction is a threshold instead.
static bool isSentinel(Operation *test, double number) {
  return isWhole(number) || testsEquality(test);
}

void retype::findSentinelTests(Graph &graph) {
  for (Node &node : graph.nodes) {
    if (!compares(node))
      continue;
    auto hasInexact = [&](function_ref<bool(double, double)> holds) {
      return llvm::any_of(node.ins, [&](const Edge &edge) {
        std::optional<Elements> data = Elements::get(getConstant(edge));
        return data && data->isSmall() && data->anyOf([&](double number) {
          double rounded = roundTo(graph.retyping.to, number);
          return rounded != number && holds(number, rounded);
        });
      });
    };
    if (isa<arith::ExtFOp>(node.op) || hasInexact([&](double number, double) {
          return isSentinel(node.op, number);
        })) {
      graph.sentinelTests.push_back(&node);
      node.body = nullptr;
    } else if (hasInexact(
                   [](double, double rounded) { return isWhole(rounded); })) {
      // Such a threshold is there to tell that whole number from its
      // neighbours.
      node.role = Role::Sensitive;
    }
  }
  llvm::erase_if(graph.inBodies, [](Node *node) { return !node->body; });
}

void retype::narrowMixedTests(Graph &graph, const BitVector &wide) {
  if (graph.sentinelTests.empty())
    return;
  // A counter meets its bound exactly, wherever it starts. So does an integer
  // that is ordered against one.
  BitVector rounded = floodFrom(
      graph,
      [&](const Node &node) {
        return !wide[node.id] && (isFree(node) || node.role == Role::Boundary);
      },
      [](const Node &node) { return mayCopy(node) && !node.carriesSum; });
  BitVector whole = floodFrom(
      graph, [](const Node &node) { return node.isWideCast; }, mayCopy);
  for (Node *test : graph.sentinelTests)
    if (llvm::any_of(test->ins, [&](Edge &edge) {
          return rounded[edge.from->id] && !getConstant(edge) &&
                 (!whole[edge.from->id] || testsEquality(test->op));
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

/// A constant of the shape of `like`, from `number`, a scalar or a splat.
static Value createSplat(OpBuilder &builder, Value like, Attribute number) {
  auto splat = dyn_cast<SplatElementsAttr>(number);
  auto attr =
      cast<TypedAttr>(splat ? splat.getSplatValue<Attribute>() : number);
  if (auto shaped = dyn_cast<ShapedType>(like.getType()))
    attr =
        DenseElementsAttr::get(shaped.clone(attr.getType()), Attribute(attr));
  return arith::ConstantOp::create(builder, like.getLoc(), attr);
}

/// The form in which the operand of `test` is rounded, or null.
static const Form *getRoundedForm(const Graph &graph, const Test &test) {
  if (!graph.retyping.quantizes()) {
    Value source = test.operand->get().getDefiningOp()->getOperand(0);
    return getElementTypeOrSelf(source) == graph.retyping.to ? graph.newForm
                                                             : nullptr;
  }
  const Grid *grid = test.source ? test.source->form->grid : nullptr;
  return grid && !grid->isPerChannel() ? test.source->form : nullptr;
}

/// Whether a value of the old type can be `number`, and `form` only comes
/// close.
static bool isRounded(double number, const Form &form, Type from) {
  if (roundTo(from, number) != number)
    return false;
  if (!form.grid) {
    double rounded = roundTo(form.element, number);
    return rounded != number && std::isnormal(rounded);
  }
  double steps = number / form.grid->scales[0];
  double stored = std::round(steps) + double(form.grid->zeroPoint);
  auto [min, max] = getIntegerLimits(form.element);
  return std::round(steps) != 0 && min <= stored && stored <= max;
}

void retype::roundSentinels(RewriterBase &rewriter, Graph &graph) {
  Type from = graph.retyping.from;
  SmallVector<Value> released;
  for (const Test &test : graph.convertedTests) {
    Operation *op = test.operand->getOwner();
    OpOperand &other = op->getOpOperand(1 - test.operand->getOperandNumber());
    const Form *form = getRoundedForm(graph, test);
    std::optional<Elements> data = Elements::get(test.constant);
    if (!form || !data || !data->anyOf([&](double number) {
          return isSentinel(op, number) && isRounded(number, *form, from);
        }))
      continue;
    // It takes the operand's way back, and so ends with the same bits.
    rewriter.setInsertionPoint(op);
    Value old = released.emplace_back(other.get());
    Value value =
        createSplat(rewriter, old, convertConstant(test.constant, *form));
    if (form->grid)
      value = convert(rewriter, old.getLoc(), value, {*form}, {*graph.oldForm},
                      from);
    value =
        castElements(rewriter, old.getLoc(), value, getElementTypeOrSelf(old));
    rewriter.modifyOpInPlace(op, [&] { other.set(value); });
  }
  eraseUnusedProducers(rewriter, released);
}
