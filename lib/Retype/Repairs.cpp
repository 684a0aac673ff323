//===- Repairs.cpp - Ops that need more than new types --------------------===//

#include "Repairs.h"

#include "Conversions.h"
#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static void replaceKeepingAttrs(RewriterBase &rewriter, Operation *op,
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

/// Removes a width cast that has become same-type, and flips a reversed one.
static void repairWidthCast(RewriterBase &rewriter, Operation *op) {
  Value source = op->getOperand(0);
  Type from = getElementTypeOrSelf(source);
  Type to = getElementTypeOrSelf(op->getResult(0));
  if (source.getType() == op->getResult(0).getType())
    return rewriter.replaceOp(op, source);
  if (isa<tosa::CastOp>(op))
    return;
  bool truncates = isa<arith::TruncFOp, arith::TruncIOp>(op);
  if (truncates ? to.getIntOrFloatBitWidth() >= from.getIntOrFloatBitWidth()
                : to.getIntOrFloatBitWidth() <= from.getIntOrFloatBitWidth())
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

/// Empties the body of `op`, gives it the operands' element types, and moves
/// the insertion point there.
static Block &resetBody(RewriterBase &rewriter, Operation *op) {
  Block &body = op->getRegion(0).front();
  while (!body.empty())
    rewriter.eraseOp(&body.back());
  for (auto [argument, operand] :
       llvm::zip(body.getArguments(), op->getOperands()))
    argument.setType(getElementTypeOrSelf(operand));
  rewriter.setInsertionPointToStart(&body);
  return body;
}

static bool hasStaleBody(linalg::LinalgOp op) {
  return llvm::any_of(op.getBlock()->getArguments(), [&](BlockArgument arg) {
    return arg.getType() !=
           getElementTypeOrSelf(op->getOperand(arg.getArgNumber()));
  });
}

/// Builds the body that parsing `op` would build.
static void rebuildNamedBody(RewriterBase &rewriter, linalg::LinalgOp op) {
  Block &body = resetBody(rewriter, op);
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  op.getRegionBuilder()(builder, body, op->getAttrs(),
                        [&] { return op.emitError(); });
}

/// Replaces `op` with a generic that has its body and `extraInputs`.
static linalg::GenericOp generalize(RewriterBase &rewriter, linalg::LinalgOp op,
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
    repairWidthCast(rewriter, op);
  else if (auto clamp = dyn_cast<tosa::ClampOp>(op))
    rewriter.modifyOpInPlace(op, [&] { repairClamp(clamp, node->form); });
  else if (op->getInherentAttr(kAccumulatorName))
    rewriter.modifyOpInPlace(op, [&] { retypeAccumulator(op, retyping); });
  else if (retyping.quantizes() && isa<arith::ArithDialect>(op->getDialect()))
    repairOrder(rewriter, op);
}

/// The named op that is `op` with two zero points, if there is one.
static std::optional<RegisteredOperationName>
getQuantizedName(linalg::LinalgOp op) {
  StringRef name = op->getName().stripDialect();
  if (auto matmul = dyn_cast<linalg::MatmulOp>(*op);
      matmul && matmul.hasUserDefinedMaps())
    return std::nullopt;
  if (auto matmul = dyn_cast<linalg::BatchMatmulOp>(*op);
      matmul && matmul.hasUserDefinedMaps())
    return std::nullopt;
  return RegisteredOperationName::lookup(
      name.ends_with("matmul") ? concatText("linalg.quantized_", name)
                               : concatText("linalg.", name, "_q"),
      op.getContext());
}

static void replaceWithQuantized(RewriterBase &rewriter, linalg::LinalgOp op,
                                 RegisteredOperationName name,
                                 ValueRange zeroPoints) {
  OperationState state(op.getLoc(), name);
  state.addOperands(op.getDpsInputs());
  state.addOperands(zeroPoints);
  state.addOperands(op.getDpsInits());
  state.addTypes(op->getResultTypes());
  state.addAttribute("operandSegmentSizes",
                     rewriter.getDenseI32ArrayAttr({4, 1}));
  for (StringRef window : {"strides", "dilations"})
    if (Attribute attr = op->getInherentAttr(window).value_or(nullptr))
      state.addAttribute(window, attr);
  Block &body = state.addRegion()->emplaceBlock();
  for (Value operand : state.operands)
    body.addArgument(getElementTypeOrSelf(operand), op.getLoc());
  Operation *quantized = rewriter.create(state);
  rebuildNamedBody(rewriter, cast<linalg::LinalgOp>(quantized));
  replaceKeepingAttrs(rewriter, op, quantized);
}

void retype::repairContraction(RewriterBase &rewriter,
                               const Contraction &contraction) {
  linalg::LinalgOp op = contraction.op;
  Location location = op.getLoc();
  Type sumType = contraction.init->wanted.element;
  int64_t zeroPoints[] = {contraction.inputs[0]->wanted.grid->zeroPoint,
                          contraction.inputs[1]->wanted.grid->zeroPoint};
  auto createZeroPoint = [&](int index, Type type) -> Value {
    return arith::ConstantIntOp::create(rewriter, location, type,
                                        zeroPoints[index]);
  };
  rewriter.setInsertionPoint(op);
  if (isNamed(op)) {
    if (zeroPoints[0] == 0 && zeroPoints[1] == 0 && !op->hasAttr("cast"))
      return rebuildNamedBody(rewriter, op);
    if (std::optional<RegisteredOperationName> name = getQuantizedName(op))
      return replaceWithQuantized(rewriter, op, *name,
                                  {createZeroPoint(0, rewriter.getI32Type()),
                                   createZeroPoint(1, rewriter.getI32Type())});
    op = generalize(rewriter, op, {});
  }

  Block &body = resetBody(rewriter, op);
  Value factors[2];
  for (int index : {0, 1}) {
    factors[index] =
        castElements(rewriter, location, body.getArgument(index), sumType);
    if (zeroPoints[index] != 0)
      factors[index] = arith::SubIOp::create(rewriter, location, factors[index],
                                             createZeroPoint(index, sumType));
  }
  Value product =
      arith::MulIOp::create(rewriter, location, factors[0], factors[1]);
  Value sum =
      arith::AddIOp::create(rewriter, location, body.getArgument(2), product);
  linalg::YieldOp::create(rewriter, location, sum);
}
