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
  using enum arith::CmpFPredicate;
  if (isa<arith::ExtFOp>(op))
    return llvm::any_of(op->getUsers(), testsEquality);
  auto compare = dyn_cast<arith::CmpFOp>(op);
  return compare
             ? llvm::is_contained({OEQ, ONE, UEQ, UNE}, compare.getPredicate())
             : isa<tosa::EqualOp>(op);
}

static bool isWhole(double number) { return number == std::floor(number); }

/// The numbers of the constant that `edge` brings, unless that is large.
static SmallVector<double> getFewNumbers(const Edge &edge) {
  std::optional<Elements> data = Elements::get(getConstant(edge));
  return data && data->isSmall() ? data->getNumbers() : SmallVector<double>();
}

/// The fractions that `node` puts among other values, as a clamp or a pad does.
static SmallVector<double> getWrittenFractions(const Node &node) {
  SmallVector<double> numbers;
  if (node.isClamp) {
    auto clamp = cast<tosa::ClampOp>(node.op);
    numbers = {*getNumber(clamp.getMinVal()), *getNumber(clamp.getMaxVal())};
  } else if (node.value && mayCopy(node) &&
             llvm::hasNItemsOrMore(node.ins, 2)) {
    for (const Edge &edge : node.ins)
      numbers.append(getFewNumbers(edge));
  }
  llvm::erase_if(numbers, isWhole);
  return numbers;
}

namespace {
/// Tells a sentinel, which a tested value is meant to equal at times, from a
/// threshold.
class SentinelRule {
public:
  explicit SentinelRule(Graph &graph) : graph(graph) {}

  bool holds(Operation *test, const Node *operand, double number) {
    // From there on, the new type does not even tell whole numbers apart.
    double coarse = std::ldexp(1, int(graph.retyping.getNewDigits()));
    return isWhole(number) || std::abs(number) >= coarse ||
           testsEquality(test) || (operand && isWritten(number, *operand));
  }

private:
  /// Whether the program itself may put `fraction` into `operand`.
  bool isWritten(double fraction, const Node &operand) {
    if (written.empty())
      followWrites();
    return written[operand.id] & flags.lookup(getKey(fraction));
  }

  void followWrites();

  Attribute getKey(double number) const {
    return FloatAttr::get(graph.retyping.from, number);
  }

  Graph &graph;
  /// A bit for each fraction that is written. Beyond 64, some share one.
  DenseMap<Attribute, uint64_t> flags;
  /// For each node, the bits of those that can reach it.
  std::vector<uint64_t> written;
};
} // namespace

void SentinelRule::followWrites() {
  written.resize(graph.nodes.size());
  SmallVector<const Node *> pending;
  auto add = [&](const Node &node, uint64_t bits) {
    if (bits & ~written[node.id]) {
      written[node.id] |= bits;
      pending.push_back(&node);
    }
  };
  for (const Node &node : graph.nodes)
    for (double fraction : getWrittenFractions(node))
      add(node, flags.try_emplace(getKey(fraction), 1ULL << flags.size() % 64)
                    .first->second);
  while (!pending.empty()) {
    const Node *node = pending.pop_back_val();
    for (const Edge &edge : node->outs)
      if (edge.carriesElements() && mayCopy(*edge.to))
        add(*edge.to, written[node->id]);
  }
}

void retype::findSentinelTests(Graph &graph) {
  SentinelRule rule(graph);
  llvm::erase_if(graph.convertedTests, [&](const Test &test) {
    return !rule.holds(test.operand->getOwner(), test.source, test.number);
  });
  for (Node &node : graph.nodes) {
    if (!compares(node))
      continue;
    const Node *operand = nullptr;
    SmallVector<double> inexact;
    for (const Edge &edge : node.ins) {
      if (!getConstant(edge))
        operand = edge.from;
      llvm::copy_if(getFewNumbers(edge), std::back_inserter(inexact),
                    [&](double number) {
                      return roundTo(graph.retyping.to, number) != number;
                    });
    }
    if (isa<arith::ExtFOp>(node.op) ||
        llvm::any_of(inexact, [&](double number) {
          return rule.holds(node.op, operand, number);
        })) {
      graph.sentinelTests.push_back(&node);
      node.body = nullptr;
    } else if (llvm::any_of(inexact, [&](double number) {
                 return isWhole(roundTo(graph.retyping.to, number));
               })) {
      // Such a threshold is there to tell that whole number from its
      // neighbours.
      node.role = Role::Sensitive;
      for (const Edge &edge : node.ins)
        if (getConstant(edge) && isFree(*edge.from))
          edge.from->role = Role::Sensitive;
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

/// A constant of the shape of `like`.
static Value createSplat(OpBuilder &builder, Value like, Attribute number) {
  auto attr = cast<TypedAttr>(number);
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
    if (!form || !isRounded(test.number, *form, from))
      continue;
    // It takes the operand's way back, and so ends with the same bits.
    rewriter.setInsertionPoint(op);
    Value old = released.emplace_back(other.get());
    Value value =
        createSplat(rewriter, old,
                    convertConstant(FloatAttr::get(from, test.number), *form));
    if (form->grid)
      value = convert(rewriter, old.getLoc(), value, {*form}, {*graph.oldForm},
                      from);
    value =
        castElements(rewriter, old.getLoc(), value, getElementTypeOrSelf(old));
    rewriter.modifyOpInPlace(op, [&] { other.set(value); });
  }
  eraseUnusedProducers(rewriter, released);
}
