//===- RecipeOps.cpp - Constants, casts and rearrangements ----------------===//

#include "GraphBuilder.h"
#include "Numbers.h"
#include "Recipes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

Node *GraphBuilder::getRecipe(Value value) const {
  Node *node = getNode(value);
  return node && node->role == Role::Recipe ? node : nullptr;
}

/// The constant that `value` comes from by casts and rearrangements, or null.
Attribute GraphBuilder::findConstant(Value value) {
  return retype::findConstant(value, [&](Operation *op) {
    return table.get(op).kind == Semantics::Cast;
  });
}

void GraphBuilder::visitConstant(Operation *op) {
  Attribute attr = getConstantValue(op);
  bool hasData = isConvertible(attr);
  if (!hasData && !isFrozen)
    graph.miss(op, "the constant has no dense data to convert, so it stays ",
               retyping.from);
  Node *node = addNode(hasData ? Role::Recipe : Role::Pinned, op);
  auto sparse = dyn_cast<SparseElementsAttr>(attr);
  node->constant = sparse ? sparse.getValues() : attr;
  define(op->getResult(0), node);
}

/// Whether the cast `op` can make an integer, or a whole float, that `narrow`
/// does not hold exactly.
static bool canExceed(Operation *op, Type narrow) {
  Type source = getElementTypeOrSelf(op->getOperand(0));
  if (!source.isInteger())
    return isa<FloatType>(source) && narrow.isInteger();
  unsigned bits = source.getIntOrFloatBitWidth();
  if (!isa<arith::ExtUIOp, arith::UIToFPOp>(op))
    --bits;
  auto real = dyn_cast<FloatType>(narrow);
  return real ? bits > real.getFPMantissaWidth()
              : bits >= narrow.getIntOrFloatBitWidth();
}

/// Whether a cast from `source` to `result` needs no more of its operand than
/// `narrow` holds: it rounds a float, or drops the high bits of an integer.
static bool toleratesNarrowing(Type source, Type result, Type narrow) {
  if (!source.isInteger())
    return !result.isInteger();
  return result.isInteger() &&
         result.getIntOrFloatBitWidth() <= narrow.getIntOrFloatBitWidth();
}

/// Whether `op` is a cast that changes no number which `from` holds.
static bool keepsNumbers(Operation *op, Type from) {
  if (!isa<arith::TruncFOp, arith::SIToFPOp, tosa::CastOp>(op))
    return isa<arith::ExtFOp>(op);
  Type result = getElementTypeOrSelf(op->getResult(0));
  return result == from || result.isF64();
}

void GraphBuilder::noteTest(OpOperand &operand, Value source) {
  Value other = operand.getOwner()->getOperand(1 - operand.getOperandNumber());
  std::optional<Elements> data = Elements::get(retype::findConstant(
      other, [&](Operation *op) { return keepsNumbers(op, retyping.from); }));
  auto shaped = dyn_cast<ShapedType>(other.getType());
  if (data && data->isSplat() && (!shaped || shaped.hasStaticShape()))
    graph.convertedTests.push_back(
        {&operand, getNode(source),
         roundTo(getElementTypeOrSelf(other), data->getNumbers().front())});
}

/// Notes the comparisons that `op` extends a float for, and returns whether
/// they are all its users. Then it stands in for them.
bool GraphBuilder::noteExtendedTests(Operation *op) {
  if (!isa<arith::ExtFOp>(op) || retyping.widens() || op->use_empty())
    return false;
  bool onlyCompares = true;
  for (OpOperand &use : op->getUses()) {
    Operation *user = use.getOwner();
    if (isa<arith::CmpFOp>(user) && user->getBlock() == op->getBlock() &&
        !excepted.contains(user))
      noteTest(use, op->getOperand(0));
    else
      onlyCompares = false;
  }
  return onlyCompares;
}

void GraphBuilder::visitCast(Operation *op) {
  OpOperand &source = op->getOpOperand(0);
  Value result = op->getResult(0);
  bool reads = retyping.affects(source.get().getType());
  bool makes = retyping.affects(result.getType());
  // A sign-extended value has other unsigned bits.
  bool isUnsigned =
      reads ? isa<arith::ExtUIOp, arith::UIToFPOp, arith::IndexCastUIOp>(op)
            : isa<arith::FPToUIOp>(op);
  // Even in a caller, a cast goes away if a conversion would undo it.
  bool undoes = reads ? getElementTypeOrSelf(result) == retyping.to &&
                            isa<arith::TruncFOp, arith::TruncIOp, arith::ExtFOp,
                                arith::ExtSIOp, tosa::CastOp>(op)
                      : getElementTypeOrSelf(source.get()) == retyping.to &&
                            !retyping.widens() && !isa<arith::ExtUIOp>(op);
  bool onlyCompares = reads && !isFrozen && noteExtendedTests(op);
  llvm::SaveAndRestore freezing(
      isFrozen, isExcepted || (isFrozen && !undoes) || isUnsigned ||
                    retyping.quantizes() || (reads && makes));

  Node *node = nullptr;
  if (makes) {
    node = addNode(Role::Recipe, op);
    node->constant = findConstant(source.get());
    node->isWideCast = !node->constant && canExceed(op, retyping.to);
    define(result, node);
  }
  // Otherwise the cast takes its operand in whichever form that has.
  Node *reader = getNode(source.get());
  if (onlyCompares && !isFrozen) {
    use(source, addNode(Role::Arithmetic, op));
  } else if (reads && (isFrozen || getRecipe(source.get()))) {
    reader = node ? node : addNode(Role::Move, op);
    use(source, reader);
  }
  if (reads && !toleratesNarrowing(retyping.from, getElementTypeOrSelf(result),
                                   retyping.to)) {
    if (reader)
      reader->needsDigits = true;
    else
      earlyCastSources.push_back(source.get());
  }
  if (reads && !isFrozen)
    graph.repairs.emplace_back(op, nullptr);
}

bool GraphBuilder::visitRearrangement(Operation *op) {
  if (isFrozen || !isRearrangement(op))
    return false;
  Node *source = getRecipe(op->getOperand(0));
  if (!source)
    return false;
  Node *node = addNode(Role::Recipe, op);
  node->constant = source->constant;
  node->isWideCast = source->isWideCast;
  use(op->getOpOperand(0), node);
  if (isa<linalg::LinalgOp>(op))
    use(op->getOpOperand(1), node)->isShapeOnly = true;
  define(op->getResult(0), node);
  return true;
}
