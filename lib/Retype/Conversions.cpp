//===- Conversions.cpp - Converting values at run time --------------------===//

#include "Conversions.h"

#include "Recipes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

Value retype::castElements(OpBuilder &builder, Location location, Value value,
                           Type element) {
  Type old = getElementTypeOrSelf(value);
  if (old == element)
    return value;
  Type type = withElement(value.getType(), element);
  unsigned from = old.getIntOrFloatBitWidth();
  unsigned to = element.getIntOrFloatBitWidth();
  if (element.isInteger() && to > from)
    return arith::ExtSIOp::create(builder, location, type, value);
  if (element.isInteger())
    return arith::TruncIOp::create(builder, location, type, value);
  if (to > from)
    return arith::ExtFOp::create(builder, location, type, value);
  if (to == from)
    value = castElements(builder, location, value, builder.getF32Type());
  return arith::TruncFOp::create(builder, location, type, value);
}

/// A float constant of the shape of `like`, a scalar or a vector.
static Value createLike(OpBuilder &builder, Location location, Value like,
                        double number) {
  TypedAttr attr = builder.getFloatAttr(getElementTypeOrSelf(like), number);
  if (auto vector = dyn_cast<VectorType>(like.getType()))
    attr = DenseElementsAttr::get(vector, Attribute(attr));
  return arith::ConstantOp::create(builder, location, attr);
}

/// The type in which scales are applied to `form`.
static Type getScaleType(const Form &form, Type real) {
  Builder builder(real.getContext());
  return real.isF64() || form.element.isInteger(64) ? builder.getF64Type()
                                                    : builder.getF32Type();
}

Value retype::createScales(OpBuilder &builder, Location location,
                           const Form &form, Type real) {
  Type element = getScaleType(form, real);
  auto scales = llvm::map_to_vector(form.grid->scales, [&](double scale) {
    return Attribute(builder.getFloatAttr(element, scale));
  });
  auto type = RankedTensorType::get({int64_t(scales.size())}, element);
  return arith::ConstantOp::create(builder, location,
                                   DenseElementsAttr::get(type, scales));
}

static Value dequantize(OpBuilder &builder, Location location, Value value,
                        const Endpoint &from, Type real) {
  const Grid &grid = *from.form.grid;
  // Near a large zero point, f32 would lose the steps.
  Type work = llvm::isInt<16>(grid.zeroPoint) ? getScaleType(from.form, real)
                                              : builder.getF64Type();
  value = arith::SIToFPOp::create(builder, location,
                                  withElement(value.getType(), work), value);
  if (grid.zeroPoint != 0)
    value = arith::SubFOp::create(
        builder, location, value,
        createLike(builder, location, value, grid.zeroPoint));
  Value scale = from.scale
                    ? from.scale
                    : createLike(builder, location, value, grid.scales[0]);
  return arith::MulFOp::create(builder, location, value, scale);
}

static Value quantize(OpBuilder &builder, Location location, Value value,
                      const Endpoint &to, Type real) {
  const Grid &grid = *to.form.grid;
  Type work = quantizesInDouble(real, to.form.element) ? builder.getF64Type()
                                                       : builder.getF32Type();
  value = castElements(builder, location, value, work);
  auto number = [&](double constant) {
    return createLike(builder, location, value, constant);
  };
  Value scale = to.scale ? castElements(builder, location, to.scale, work)
                         : number(grid.scales[0]);
  value = arith::DivFOp::create(builder, location, value, scale);
  value = math::RoundEvenOp::create(builder, location, value);
  Value isNaN = arith::CmpFOp::create(builder, location,
                                      arith::CmpFPredicate::UNO, value, value);
  value = arith::SelectOp::create(builder, location, isNaN, number(0), value);
  if (grid.zeroPoint != 0)
    value =
        arith::AddFOp::create(builder, location, value, number(grid.zeroPoint));
  auto [min, max] = getIntegerLimits(to.form.element);
  value = arith::MaximumFOp::create(builder, location, value, number(min));
  value = arith::MinimumFOp::create(builder, location, value, number(max));
  return arith::FPToSIOp::create(
      builder, location, withElement(value.getType(), to.form.element), value);
}

/// Converts a ranked tensor in one pass over its elements.
static Value convertInGeneric(OpBuilder &builder, Location location,
                              Value value, Endpoint from, Endpoint to,
                              Type real) {
  int64_t rank = cast<ShapedType>(value.getType()).getRank();
  AffineMap identity = builder.getMultiDimIdentityMap(rank);
  SmallVector<Value> inputs = {value};
  SmallVector<AffineMap> maps = {identity};
  SmallVector<Endpoint *> perChannel;
  for (Endpoint *end : {&from, &to})
    if (end->form.grid && end->form.grid->isPerChannel()) {
      perChannel.push_back(end);
      inputs.push_back(createScales(builder, location, end->form, real));
      maps.push_back(identity.getSubMap(end->form.grid->axis));
    }
  maps.push_back(identity);
  Value init = createEmptyLike(builder, location, value, to.form.element);
  auto buildBody = [&](OpBuilder &inner, Location, ValueRange arguments) {
    for (auto [end, scale] : llvm::zip(perChannel, arguments.drop_front()))
      end->scale = scale;
    linalg::YieldOp::create(
        inner, location,
        convert(inner, location, arguments[0], from, to, real));
  };
  SmallVector<utils::IteratorType> loops(rank, utils::IteratorType::parallel);
  return linalg::GenericOp::create(builder, location, init.getType(), inputs,
                                   init, maps, loops, buildBody)
      .getResult(0);
}

/// Stock passes lower elementwise ops only on ranked tensors, so this converts
/// the elements as one row.
static Value convertUnranked(OpBuilder &builder, Location location, Value value,
                             const Endpoint &from, const Endpoint &to,
                             Type real) {
  auto getRowType = [](Type element) {
    return RankedTensorType::get({ShapedType::kDynamic}, element);
  };
  Value zero = arith::ConstantIndexOp::create(builder, location, 0);
  Value one = arith::ConstantIndexOp::create(builder, location, 1);
  Value rank = tensor::RankOp::create(builder, location, value);
  auto createShape = [&](Value length) -> Value {
    return tensor::EmptyOp::create(builder, location,
                                   getRowType(builder.getIndexType()), length);
  };
  Value empty = createShape(rank);
  auto measure = scf::ForOp::create(
      builder, location, zero, rank, one, ValueRange{empty, one},
      [&](OpBuilder &inner, Location, Value axis, ValueRange carried) {
        Value size = tensor::DimOp::create(inner, location, value, axis);
        Value shape =
            tensor::InsertOp::create(inner, location, size, carried[0], axis);
        Value count = arith::MulIOp::create(inner, location, carried[1], size);
        scf::YieldOp::create(inner, location, ValueRange{shape, count});
      });
  // Nor do they lower a reshape from an unranked tensor straight to a ranked
  // one.
  Value flat = tensor::InsertOp::create(builder, location, measure.getResult(1),
                                        createShape(one), zero);
  Value row = tensor::CastOp::create(
      builder, location, getRowType(from.form.element),
      tensor::ReshapeOp::create(builder, location, value.getType(), value,
                                flat));
  return tensor::ReshapeOp::create(
      builder, location, UnrankedTensorType::get(to.form.element),
      convert(builder, location, row, from, to, real), measure.getResult(0));
}

Value retype::convert(OpBuilder &builder, Location location, Value value,
                      Endpoint from, Endpoint to, Type real) {
  if (isa<UnrankedTensorType>(value.getType()))
    return convertUnranked(builder, location, value, from, to, real);
  if (isa<TensorType>(value.getType()) && (from.form.grid || to.form.grid))
    return convertInGeneric(builder, location, value, from, to, real);
  if (from.form.grid)
    value = dequantize(builder, location, value, from, real);
  if (to.form.grid)
    return quantize(builder, location, value, to, real);
  return castElements(builder, location, value, to.form.element);
}
