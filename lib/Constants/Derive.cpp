//===- Derive.cpp - Ops that make a constant from a constant --------------===//

#include "Derive.h"

#include "scalpel/Support/Layout.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;
using Inputs = Derivation::Inputs;

static Refusal refuseAsTooLarge(const Inputs &in) {
  return Refusal("'", in.op->getName(), "' would copy more than ",
                 in.maxElements, " elements");
}

static Refusal refuseShape(const Inputs &in) {
  return Refusal("'", in.op->getName(), "' of a ", in.source.getType(),
                 " does not determine the shape of a ", in.type);
}

/// A value whose every element is some element of a splat.
static Decision<Constant> spread(const Inputs &in) {
  Constant splat = in.source.findSplat();
  if (!splat)
    return Refusal("the elements that '", in.op->getName(),
                   "' reads are not all equal");
  Type element = getElementTypeOrSelf(in.source.getType());
  if (element != getElementTypeOrSelf(in.type))
    return Refusal("'", in.op->getName(), "' changes the element type");
  auto shaped = dyn_cast<ShapedType>(in.type);
  if (!shaped)
    return splat.reshape(in.type);
  if (!shaped.hasRank())
    return refuseShape(in);
  return splat.reshape(getConstantType(shaped, shaped.getShape()));
}

/// For an op whose reads cannot be followed, which is no matter for equal
/// elements. A slice of them has to give what a splat in its place would.
static Decision<Constant> spreadOr(const Inputs &in, Refusal refusal) {
  return in.source.findSplat() ? spread(in) : std::move(refusal);
}

/// A cast that changes only what the type says about the shape.
static Decision<Constant> castShape(const Inputs &in) {
  auto from = cast<ShapedType>(in.source.getType());
  auto to = dyn_cast<ShapedType>(in.type);
  if (!to || failed(verifyCompatibleShape(from, to)))
    return refuseShape(in);
  SmallVector<int64_t> shape(from.getShape());
  if (to.hasRank())
    for (auto [size, stated] : llvm::zip_equal(shape, to.getShape()))
      if (ShapedType::isDynamic(size))
        size = stated;
  return in.source.reshape(getConstantType(to, shape));
}

/// The product of the static sizes, unless it overflows.
static std::optional<int64_t> multiplyStaticSizes(ArrayRef<int64_t> shape) {
  ExtentMath math;
  int64_t product = math.multiplyStatic(shape);
  return math.overflowed() ? std::nullopt : std::optional(product);
}

static Decision<Constant> reshape(const Inputs &in) {
  auto from = cast<ShapedType>(in.source.getType());
  auto to = cast<ShapedType>(in.type);
  if (from.hasStaticShape() && to.hasRank()) {
    SmallVector<int64_t> shape(to.getShape());
    std::optional<int64_t> count = multiplyStaticSizes(from.getShape());
    std::optional<int64_t> stated = multiplyStaticSizes(shape);
    if (count && stated > 0 && to.getNumDynamicDims() == 1)
      *llvm::find(shape, ShapedType::kDynamic) = *count / *stated;
    if (count && ShapedType::isStaticShape(shape) &&
        multiplyStaticSizes(shape) == count)
      return in.source.reshape(getConstantType(to, shape));
  }
  return spreadOr(in, refuseShape(in));
}

/// Fills in the dynamic entries of `values` from the front of `integers`.
static bool resolveDynamic(MutableArrayRef<int64_t> values,
                           ArrayRef<IntegerAttr> &integers) {
  for (int64_t &value : values) {
    if (ShapedType::isStatic(value))
      continue;
    IntegerAttr integer = integers.consume_front();
    if (!integer)
      return false;
    value = integer.getInt();
  }
  return true;
}

static bool isInBounds(int64_t offset, int64_t size, int64_t stride,
                       int64_t extent) {
  if (size <= 0)
    return size == 0;
  std::optional<int64_t> last = llvm::checkedMulAdd(size - 1, stride, offset);
  return last && std::min(offset, *last) >= 0 &&
         std::max(offset, *last) < extent;
}

static Decision<Constant> slice(const Inputs &in) {
  if (in.source.isSplat())
    return spread(in);
  auto op = cast<OffsetSizeAndStrideOpInterface>(in.op);
  SmallVector<int64_t> offsets(op.getStaticOffsets()),
      sizes(op.getStaticSizes()), strides(op.getStaticStrides());
  ArrayRef<IntegerAttr> integers = in.integers;
  if (!resolveDynamic(offsets, integers) || !resolveDynamic(sizes, integers) ||
      !resolveDynamic(strides, integers))
    return spreadOr(
        in, Refusal("an offset, size or stride of this slice is not constant"));
  auto from = cast<ShapedType>(in.source.getType());
  if (!llvm::all_of(llvm::zip_equal(offsets, sizes, strides, from.getShape()),
                    [](auto dim) { return std::apply(isInBounds, dim); }))
    return spreadOr(in, Refusal("this slice reaches outside its ", from));
  std::optional<int64_t> count = multiplyStaticSizes(sizes);
  // A stride of 0 can make it larger than its source.
  if (!count || *count > std::max(in.maxElements, from.getNumElements()))
    return spreadOr(in, refuseAsTooLarge(in));

  auto to = cast<ShapedType>(in.type);
  if (to.getRank() == from.getRank())
    return in.source.slice(getConstantType(to, sizes), offsets, strides,
                           in.windows);
  Inputs window = in;
  window.source =
      in.source.slice(RankedTensorType::get(sizes, from.getElementType()),
                      offsets, strides, in.windows);
  return reshape(window);
}

static Decision<Constant> extract(const Inputs &in) {
  if (in.source.isSplat())
    return spread(in);
  SmallVector<int64_t> index(in.integers.size(), ShapedType::kDynamic);
  ArrayRef<IntegerAttr> integers = in.integers;
  if (!resolveDynamic(index, integers))
    return spreadOr(
        in, Refusal("an index of '", in.op->getName(), "' is not constant"));
  Decision<Attribute> element = in.source.getElementAt(index);
  if (!element)
    return spreadOr(in, element.getRefusal());
  return Constant::getSplat(*element, in.type);
}

/// Upstream folds `arith.truncf` only where it is exact, which it is not for a
/// typical epsilon.
static Attribute truncate(arith::TruncFOp op, Attribute input,
                          FloatType element) {
  const llvm::fltSemantics &semantics = element.getFloatSemantics();
  if ((op.getRoundingmode() &&
       op.getRoundingmode() != arith::RoundingMode::to_nearest_even) ||
      !APFloat::semanticsHasSignedRepr(semantics))
    return {};
  bool isDefined = true;
  auto round = [&](APFloat value) {
    // Targets differ on what overflows to in a type with no infinity.
    bool lost, hasInfinity = APFloat::semanticsHasInf(semantics);
    if (!hasInfinity && !value.isFinite()) {
      isDefined = false;
      return APFloat::getZero(semantics);
    }
    auto status = value.convert(semantics, APFloat::rmNearestTiesToEven, &lost);
    isDefined &= hasInfinity || !(status & APFloat::opOverflow);
    return value;
  };
  Attribute output;
  if (auto scalar = dyn_cast<FloatAttr>(input))
    output = FloatAttr::get(element, round(scalar.getValue()));
  else
    output = cast<DenseFPElementsAttr>(input).mapValues(
        element,
        [&](const APFloat &value) { return round(value).bitcastToAPInt(); });
  return isDefined ? output : Attribute();
}

/// `tensor.bitcast` has no fold.
static Attribute bitcast(Attribute input, Type element) {
  if (auto dense = dyn_cast<DenseElementsAttr>(input))
    return dense.bitcast(element);
  auto one = RankedTensorType::get({}, cast<TypedAttr>(input).getType());
  return DenseElementsAttr::get(one, input)
      .bitcast(element)
      .getSplatValue<Attribute>();
}

/// Folds a detached copy of `op`, since a fold may change the op that it is
/// tried on.
static Attribute foldCopy(Operation *op, TypedAttr input, Type resultType) {
  Block scratch;
  Value operand = scratch.addArgument(input.getType(), op->getLoc());
  Operation *copy = Operation::create(op->getLoc(), op->getName(), resultType,
                                      operand, op->getRawDictionaryAttrs(),
                                      op->getPropertiesStorage(), {}, 0);
  scratch.push_back(copy);
  SmallVector<OpFoldResult, 1> folded;
  if (failed(copy->fold(ArrayRef<Attribute>(input), folded)) || folded.empty())
    return {};
  return folded[0] == OpFoldResult(operand) ? input
                                            : dyn_cast<Attribute>(folded[0]);
}

/// A cast of each element to another type.
static Decision<Constant> convert(const Inputs &in) {
  Type element = getElementTypeOrSelf(in.type);
  auto from = dyn_cast<ShapedType>(in.source.getType());
  Type type = from ? from.clone(element) : element;
  bool isSplat = static_cast<bool>(in.source.findSplat());
  if (!isSplat && from.getNumElements() > in.maxElements)
    return refuseAsTooLarge(in);

  Attribute input = isSplat ? in.source.getElement(0) : in.source.getDense();
  Type outputType = isSplat ? element : type;
  Attribute output;
  if (auto truncf = dyn_cast<arith::TruncFOp>(in.op))
    output = truncate(truncf, input, cast<FloatType>(element));
  else if (isa<tensor::BitcastOp>(in.op))
    output = bitcast(input, element);
  else if (auto typed = dyn_cast<TypedAttr>(input))
    output = foldCopy(in.op, typed, outputType);
  if (!output)
    return Refusal("'", in.op->getName(), "' of ", in.source,
                   " cannot be evaluated");
  Decision<Constant> result = Constant::get(output, outputType);
  return result ? result->reshape(type) : result;
}

/// The scalar that the body of a structured op gets from an input.
static std::optional<Derivation> getBodyDerivation(BlockArgument argument) {
  auto op = dyn_cast<linalg::LinalgOp>(argument.getOwner()->getParentOp());
  if (!op || argument.getArgNumber() >= op.getNumDpsInputs())
    return std::nullopt;
  return Derivation{spread,
                    op.getDpsInputOperand(argument.getArgNumber())->get()};
}

std::optional<Derivation> constants::getDerivation(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return getBodyDerivation(cast<BlockArgument>(value));
  if (op->getNumOperands() == 0)
    return std::nullopt;
  Value source = op->getOperand(0);
  OperandRange rest = op->getOperands().drop_front();
  if (isa<tensor::CastOp, memref::CastOp, bufferization::ToTensorOp>(op))
    return Derivation{castShape, source};
  if (isa<tensor::ExpandShapeOp, tensor::CollapseShapeOp, tensor::ReshapeOp,
          memref::ExpandShapeOp, memref::CollapseShapeOp, tosa::ReshapeOp,
          vector::ShapeCastOp>(op))
    return Derivation{reshape, source};
  if (isa<tensor::ExtractSliceOp, memref::SubViewOp>(op))
    return Derivation{slice, source, rest};
  if (isa<tensor::ExtractOp, memref::LoadOp>(op))
    return Derivation{extract, source, rest};
  if (isa<linalg::FillOp, linalg::BroadcastOp, tensor::SplatOp,
          vector::BroadcastOp>(op) ||
      (isa<tensor::FromElementsOp>(op) && llvm::all_equal(op->getOperands())))
    return Derivation{spread, source};
  if (isa<tensor::BitcastOp>(op) ||
      (isa<CastOpInterface>(op) && op->hasTrait<OpTrait::Elementwise>() &&
       rest.empty() && op->getNumResults() == 1))
    return Derivation{convert, source};
  return std::nullopt;
}
