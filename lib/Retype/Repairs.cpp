//===- Repairs.cpp - Ops that need more than new types --------------------===//

#include "Repairs.h"

#include "Conversions.h"
#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

void retype::replaceKeepingAttrs(RewriterBase &rewriter, Operation *op,
                                 Operation *replacement) {
  for (NamedAttribute attr : op->getDiscardableAttrs())
    if (attr.getName() != linalg::LinalgDialect::kMemoizedIndexingMapsAttrName)
      replacement->setDiscardableAttr(attr.getName(), attr.getValue());
  rewriter.replaceOp(op, replacement);
}

void retype::retypeAccumulator(Operation *op, const Retyping &retyping) {
  if (op->getInherentAttr(kAccumulatorName) ==
          Attribute(TypeAttr::get(retyping.from)) &&
      (retyping.widens() ||
       (retyping.narrowAccumulators && retyping.to.isF16())))
    op->setAttr(kAccumulatorName, TypeAttr::get(retyping.to));
}

/// Gives a cast between f16 and bf16 the second step that it needs. The op is
/// one of the two, and so keeps its attributes and its rounding mode.
static void castThroughF32(RewriterBase &rewriter, Operation *op,
                           Type newType) {
  auto createStep = [&](Value value, Type element) -> Value {
    if (!isa<tosa::CastOp>(op))
      return castElements(rewriter, op->getLoc(), value, element);
    return tosa::CastOp::create(rewriter, op->getLoc(),
                                withElement(value.getType(), element), value);
  };
  Type wide = rewriter.getF32Type();
  Value result = op->getResult(0);
  if (getElementTypeOrSelf(result) != newType) {
    Value source = createStep(op->getOperand(0), wide);
    return rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, source); });
  }
  rewriter.modifyOpInPlace(
      op, [&] { result.setType(withElement(result.getType(), wide)); });
  rewriter.setInsertionPointAfter(op);
  Value rounded = createStep(result, newType);
  rewriter.replaceAllUsesExcept(result, rounded, rounded.getDefiningOp());
}

/// Removes a width cast that has become same-type, and flips a reversed one.
static void repairWidthCast(RewriterBase &rewriter, Operation *op,
                            Type newType) {
  Value source = op->getOperand(0);
  Type from = getElementTypeOrSelf(source);
  Type to = getElementTypeOrSelf(op->getResult(0));
  // Unreachable casts can form a cycle, which leaves no value to stand in.
  if (source == op->getResult(0))
    source = UnrealizedConversionCastOp::create(rewriter, op->getLoc(),
                                                source.getType(), ValueRange())
                 .getResult(0);
  if (source.getType() == op->getResult(0).getType())
    return rewriter.replaceOp(op, source);
  if ((from.isF16() && to.isBF16()) || (from.isBF16() && to.isF16()))
    return castThroughF32(rewriter, op, newType);
  if (isa<tosa::CastOp>(op))
    return;
  bool truncates = isa<arith::TruncFOp, arith::TruncIOp>(op);
  if (truncates == (to.getIntOrFloatBitWidth() > from.getIntOrFloatBitWidth()))
    replaceKeepingAttrs(
        rewriter, op,
        castElements(rewriter, op->getLoc(), source, to).getDefiningOp());
}

static void repairClamp(tosa::ClampOp op, const Form &form) {
  auto convertBound = [&](Attribute bound) -> Attribute {
    auto integer = dyn_cast<IntegerAttr>(bound);
    if (!integer)
      return convertConstant(bound, form);
    unsigned width = form.element.getIntOrFloatBitWidth();
    return IntegerAttr::get(form.element,
                            std::clamp(integer.getInt(), llvm::minIntN(width),
                                       llvm::maxIntN(width)));
  };
  op.setMinValAttr(convertBound(op.getMinVal()));
  op.setMaxValAttr(convertBound(op.getMaxVal()));
}

/// Replaces a float maximum, minimum or their comparison with the integer one.
static void repairOrder(RewriterBase &rewriter, Operation *op) {
  Location location = op->getLoc();
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  Operation *replacement;
  if (auto compare = dyn_cast<arith::CmpFOp>(op)) {
    std::string predicate = stringifyEnum(compare.getPredicate()).str();
    predicate.front() = 's';
    replacement = arith::CmpIOp::create(
        rewriter, location, *arith::symbolizeCmpIPredicate(predicate), lhs,
        rhs);
  } else if (isa<arith::MaximumFOp, arith::MaxNumFOp>(op)) {
    replacement = arith::MaxSIOp::create(rewriter, location, lhs, rhs);
  } else {
    replacement = arith::MinSIOp::create(rewriter, location, lhs, rhs);
  }
  replaceKeepingAttrs(rewriter, op, replacement);
}

Block &retype::resetBody(RewriterBase &rewriter, Operation *op) {
  Block &body = op->getRegion(0).front();
  while (!body.empty())
    rewriter.eraseOp(&body.back());
  rewriter.modifyOpInPlace(op, [&] {
    for (auto [argument, operand] :
         llvm::zip(body.getArguments(), op->getOperands()))
      argument.setType(getElementTypeOrSelf(operand));
  });
  rewriter.setInsertionPointToStart(&body);
  return body;
}

static bool hasStaleBody(linalg::LinalgOp op) {
  return llvm::any_of(op.getBlock()->getArguments(), [&](BlockArgument arg) {
    return arg.getType() !=
           getElementTypeOrSelf(op->getOperand(arg.getArgNumber()));
  });
}

void retype::rebuildNamedBody(RewriterBase &rewriter, linalg::LinalgOp op) {
  Block &body = resetBody(rewriter, op);
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  op.getRegionBuilder()(builder, body, op->getAttrs(),
                        [&] { return op.emitError(); });
}

linalg::GenericOp retype::generalize(RewriterBase &rewriter,
                                     linalg::LinalgOp op,
                                     ArrayRef<ExtraInput> extraInputs) {
  SmallVector<Value> inputs = op.getDpsInputs();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (const ExtraInput &extra : extraInputs) {
    maps.insert(maps.begin() + inputs.size(), extra.map);
    inputs.push_back(extra.value);
  }
  auto generic = linalg::GenericOp::create(
      rewriter, op.getLoc(), op->getResultTypes(), inputs, op.getDpsInits(),
      maps, op.getIteratorTypesArray());
  if (auto old = dyn_cast<linalg::GenericOp>(*op)) {
    generic.setDocAttr(old.getDocAttr());
    generic.setLibraryCallAttr(old.getLibraryCallAttr());
  }
  // The body of a named op is built without locations.
  if (isNamed(op)) {
    for (BlockArgument argument : op.getBlock()->getArguments())
      argument.setLoc(op.getLoc());
    for (Operation &inner : *op.getBlock())
      inner.setLoc(op.getLoc());
  }
  rewriter.inlineRegionBefore(op->getRegion(0), generic.getRegion(),
                              generic.getRegion().end());
  replaceKeepingAttrs(rewriter, op, generic);
  return generic;
}

static void repairLinalg(RewriterBase &rewriter, linalg::LinalgOp op,
                         const Node *node, ArrayRef<ExtraInput> extraInputs,
                         const Retyping &retyping) {
  if (node || !retyping.quantizes()) {
    if (hasStaleBody(op))
      rebuildNamedBody(rewriter, op);
    return;
  }
  // A named op cannot hold the conversions that its body has gained.
  bool converts =
      isNamed(op) && llvm::any_of(op->getOperandTypes(), [](Type type) {
        return getElementTypeOrSelf(type).isInteger();
      });
  if (converts || !extraInputs.empty())
    generalize(rewriter, op, extraInputs);
}

void retype::repairOp(RewriterBase &rewriter, Operation *op, const Node *node,
                      ArrayRef<ExtraInput> extraInputs,
                      const Retyping &retyping) {
  if (node && node->isOld)
    return;
  rewriter.setInsertionPoint(op);
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    repairLinalg(rewriter, structured, node, extraInputs, retyping);
  else if (isa<arith::ExtFOp, arith::TruncFOp, arith::ExtSIOp, arith::ExtUIOp,
               arith::TruncIOp, tosa::CastOp>(op))
    repairWidthCast(rewriter, op, retyping.to);
  else if (auto clamp = dyn_cast<tosa::ClampOp>(op))
    rewriter.modifyOpInPlace(op, [&] { repairClamp(clamp, *node->form); });
  else if (op->getInherentAttr(kAccumulatorName))
    rewriter.modifyOpInPlace(op, [&] { retypeAccumulator(op, retyping); });
  else if (retyping.quantizes() && isa<arith::ArithDialect>(op->getDialect()))
    repairOrder(rewriter, op);
}
