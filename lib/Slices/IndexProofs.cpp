//===- IndexProofs.cpp - What is certain about index values ---------------===//

#include "IndexProofs.h"

#include "BoundsHorizon.h"
#include "Slice.h"
#include "scalpel/Support/Ancestors.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// The number of definitions that one query may look through.
static constexpr int kBudget = 32;

/// The same for the values that only hand on a shape, which cost less.
static constexpr int kShapeBudget = 256;

namespace {
/// A dimension of a tensor or memref.
struct ShapeDim {
  Value shaped;
  int64_t dim;

  bool operator==(const ShapeDim &) const = default;
};

class Expander {
public:
  IndexExpr expand(const IndexExpr &expr);
  IndexExpr expand(Value value);

  /// Moves `at` to the value that first had this extent, and returns the extent
  /// if that value states it.
  std::optional<IndexExpr> traceExtent(ShapeDim &at);

  /// The unknown that stands for the extent at a traced dimension, if any.
  Value findExtentUnknown(ShapeDim at) const;

  bool isOutOfShapeBudget() const { return shapeBudget < 0; }

private:
  std::optional<IndexExpr> expandDefinition(Operation *op);
  std::optional<IndexExpr> expand(AffineExpr expr, affine::AffineApplyOp op);
  bool areComputedAlike(Operation *lhs, Operation *rhs);
  Value findShapeSource(Value shaped);
  Value findLoopInit(Value shaped);

  SmallVector<Operation *> unknowns;
  SmallVector<std::pair<ShapeDim, Value>> extents;
  int budget = kBudget;
  int shapeBudget = kShapeBudget;
};
} // namespace

IndexExpr Expander::expand(const IndexExpr &expr) {
  if (expr.hasOverflowed())
    return expr;
  IndexExpr sum = expr.getConstantTerm();
  for (const IndexExpr::Term &term : expr.getTerms()) {
    IndexExpr product = term.coefficient;
    for (Value factor : term.unknowns.getFactors())
      product = product * expand(factor);
    sum += product;
    if (sum.hasOverflowed() || sum.getTerms().size() > 4 * kBudget)
      return expr;
  }
  return sum;
}

IndexExpr Expander::expand(Value value) {
  IndexExpr itself(value);
  Operation *op = value.getDefiningOp();
  if (itself.isConstant() || !op || op->getNumResults() != 1 || --budget < 0)
    return itself;
  if (std::optional<IndexExpr> definition = expandDefinition(op))
    return definition->hasOverflowed() ||
                   definition->getTerms().size() > kBudget
               ? itself
               : *definition;
  for (size_t i = 0; i < unknowns.size(); ++i)
    if (areComputedAlike(unknowns[i], op))
      return IndexExpr(unknowns[i]->getResult(0));
  unknowns.push_back(op);
  return itself;
}

bool Expander::areComputedAlike(Operation *lhs, Operation *rhs) {
  if (lhs == rhs)
    return true;
  if (lhs->getName() != rhs->getName() || lhs->getNumRegions() != 0 ||
      !isMemoryEffectFree(lhs) ||
      lhs->getResultTypes() != rhs->getResultTypes() ||
      lhs->getAttrDictionary() != rhs->getAttrDictionary())
    return false;
  // An op without operands, such as linalg.index, answers for its parent.
  if (lhs->getNumOperands() == 0)
    return lhs->getParentOp() == rhs->getParentOp();
  return llvm::equal(
      lhs->getOperands(), rhs->getOperands(), [&](Value left, Value right) {
        return left == right ||
               (left.getType().isIndex() && right.getType().isIndex() &&
                (expand(left) - expand(right)).is(0));
      });
}

std::optional<IndexExpr> Expander::expandDefinition(Operation *op) {
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return expand(apply.getAffineMap().getResult(0), apply);
  if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op)) {
    IndexExpr lhs = expand(op->getOperand(0));
    IndexExpr rhs = expand(op->getOperand(1));
    if (isa<arith::MulIOp>(op))
      return lhs * rhs;
    return isa<arith::AddIOp>(op) ? lhs + rhs : lhs - rhs;
  }
  std::optional<int64_t> dim = getQueriedDim(op);
  if (!dim)
    return std::nullopt;
  ShapeDim at{op->getOperand(0), *dim};
  if (std::optional<IndexExpr> extent = traceExtent(at))
    return expand(*extent);
  if (Value unknown = findExtentUnknown(at))
    return IndexExpr(unknown);
  extents.emplace_back(at, op->getResult(0));
  return IndexExpr(op->getResult(0));
}

std::optional<IndexExpr> Expander::expand(AffineExpr expr,
                                          affine::AffineApplyOp op) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return IndexExpr(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return expand(op.getDimOperands()[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return expand(op.getSymbolOperands()[symbol.getPosition()]);
  bool isSum = expr.getKind() == AffineExprKind::Add;
  if (!isSum && expr.getKind() != AffineExprKind::Mul)
    return std::nullopt;
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<IndexExpr> lhs = expand(binary.getLHS(), op);
  std::optional<IndexExpr> rhs = expand(binary.getRHS(), op);
  if (!lhs || !rhs || lhs->getTerms().size() + rhs->getTerms().size() > kBudget)
    return std::nullopt;
  return isSum ? *lhs + *rhs : *lhs * *rhs;
}

/// The value that `shaped` takes its shape from, or null.
Value Expander::findShapeSource(Value shaped) {
  if (--shapeBudget < 0)
    return nullptr;
  Operation *op = shaped.getDefiningOp();
  if (auto style = dyn_cast_if_present<DestinationStyleOpInterface>(op))
    return style.getTiedOpOperand(cast<OpResult>(shaped))->get();
  if (Value source = getCastSource(op))
    return source;
  return findLoopInit(shaped);
}

/// If a loop carries or returns `shaped`, and no iteration changes its shape,
/// its initial value. Otherwise null.
Value Expander::findLoopInit(Value shaped) {
  auto result = dyn_cast<OpResult>(shaped);
  auto loop = dyn_cast<LoopLikeOpInterface>(getOwner(shaped));
  if (!loop)
    return nullptr;
  BlockArgument carried = result ? loop.getTiedLoopRegionIterArg(result)
                                 : cast<BlockArgument>(shaped);
  OpOperand *init = carried ? loop.getTiedLoopInit(carried) : nullptr;
  if (!init || init->get().getType() != shaped.getType())
    return nullptr;
  if (isa<DestinationStyleOpInterface>(*loop))
    return init->get();

  OpOperand *yielded = loop.getTiedLoopYieldedValue(carried);
  Value next = yielded ? yielded->get() : nullptr;
  while (next && next != carried)
    next = findShapeSource(next);
  return next ? init->get() : nullptr;
}

std::optional<IndexExpr> Expander::traceExtent(ShapeDim &at) {
  while (true) {
    int64_t extent = cast<ShapedType>(at.shaped.getType()).getDimSize(at.dim);
    if (ShapedType::isStatic(extent))
      return IndexExpr(extent);
    Operation *op = at.shaped.getDefiningOp();
    if (auto empty = dyn_cast_if_present<tensor::EmptyOp>(op))
      return IndexExpr(empty.getDynamicSize(at.dim));
    if (Slice slice = Slice::get(op); slice.isRead())
      return slice.getPieceSize(at.dim).toExpr();
    Value source = findShapeSource(at.shaped);
    if (!source || !isa<RankedTensorType, MemRefType>(source.getType()))
      return std::nullopt;
    at.shaped = source;
  }
}

Value Expander::findExtentUnknown(ShapeDim at) const {
  for (auto [known, unknown] : extents)
    if (known == at)
      return unknown;
  return nullptr;
}

/// Whether ValueBounds shows that `expr`, plus `sign` times the extent at
/// `extra`, is at least zero.
static bool isBoundedBelow(const IndexExpr &expr,
                           std::optional<ShapeDim> extra = std::nullopt,
                           int64_t sign = 1) {
  using Variable = ValueBoundsConstraintSet::Variable;
  if (expr.hasOverflowed())
    return false;
  if (expr.isConstant() && !extra)
    return expr.getConstantTerm() >= 0;

  // ValueBounds is slow, and does not check its own arithmetic for overflow.
  SmallVector<Variable> operands;
  auto isOpaque = [](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    return argument &&
           !isa<ValueBoundsOpInterface>(argument.getOwner()->getParentOp());
  };
  bool allOpaque = !extra || isOpaque(extra->shaped);
  for (const IndexExpr::Term &term : expr.getTerms()) {
    if (term.unknowns.getFactors().size() != 1 ||
        !llvm::isInt<32>(term.coefficient))
      return false;
    allOpaque &= isOpaque(term.unknowns.getFactors().front());
  }
  if (allOpaque || !llvm::isInt<48>(expr.getConstantTerm()))
    return false;

  for (const IndexExpr::Term &term : expr.getTerms())
    operands.emplace_back(term.unknowns.getFactors().front());
  if (extra)
    operands.emplace_back(extra->shaped, extra->dim);
  MLIRContext *context = operands.front().getContext();
  AffineExpr sum = expr.getSumMap(context).getResult(0);
  if (extra)
    sum = sum + getAffineDimExpr(operands.size() - 1, context) * sign;

  BoundsHorizon horizon(kBudget);
  FailureOr<int64_t> least = ValueBoundsConstraintSet::computeConstantBound(
      presburger::BoundType::LB,
      Variable(AffineMap::get(operands.size(), 0, sum), operands),
      [&](Value value, std::optional<int64_t>, ValueBoundsConstraintSet &) {
        return horizon.stopsAt(value);
      });
  return succeeded(least) && *least >= 0;
}

IndexExpr slices::expand(const IndexExpr &expr) {
  return expr.isConstant() ? expr : Expander().expand(expr);
}

bool slices::isProvablyAtMost(const IndexExpr &lhs, const IndexExpr &rhs) {
  return isBoundedBelow(expand(rhs - lhs));
}

bool slices::areProvablyEqual(const IndexExpr &lhs, const IndexExpr &rhs) {
  if (lhs.isSpelledLike(rhs))
    return true;
  IndexExpr difference = expand(rhs - lhs);
  return difference.is(0) ||
         (isBoundedBelow(difference) && isBoundedBelow(difference * -1));
}

bool slices::isProvablyExtent(const IndexExpr &size, Value shaped,
                              int64_t dim) {
  Expander expander;
  ShapeDim at{shaped, dim};
  if (std::optional<IndexExpr> extent = expander.traceExtent(at))
    return areProvablyEqual(size, *extent);
  IndexExpr expanded = expander.expand(size);
  if (Value unknown = expander.findExtentUnknown(at))
    return areProvablyEqual(expanded, IndexExpr(unknown));
  // ValueBounds would walk on along the same chain, only far more slowly.
  return !expander.isOutOfShapeBudget() && isBoundedBelow(expanded, at, -1) &&
         isBoundedBelow(expanded * -1, at, 1);
}
