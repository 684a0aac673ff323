//===- Slice.cpp - One view of the four slice ops -------------------------===//

#include "Slice.h"

#include "scalpel/Support/DroppedDims.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// Longer runs of casts are not looked through, which also ends cycles.
static constexpr int kMaxCasts = 16;

Slice Slice::defining(Value value) {
  return get(stripCasts(value).getDefiningOp());
}

Slice Slice::soleUserOf(Value value) {
  for (int casts = 0; casts <= kMaxCasts; ++casts) {
    OpOperand *use = getSoleUse(value);
    if (!use || use->getOperandNumber() != 0)
      break;
    if (!getCastSource(use->getOwner()))
      return get(use->getOwner());
    value = use->getOwner()->getResult(0);
  }
  return {};
}

Size Slice::getPieceSize(int64_t dim) const {
  // Dropped dimensions are static, so the dynamic ones pair up in order.
  ShapedType type = getPieceType();
  if (!type.isDynamicDim(dim))
    return {type.getDimSize(dim), nullptr};
  return {ShapedType::kDynamic, visit([&](auto slice) -> Value {
            return slice.getSizes()[type.getDynamicDimIndex(dim)];
          })};
}

template <typename Op>
static Window readSpans(Op op) {
  ArrayRef<int64_t> offsets = op.getStaticOffsets(),
                    sizes = op.getStaticSizes(),
                    strides = op.getStaticStrides();
  auto nextOffset = op.getOffsets().begin();
  auto nextSize = op.getSizes().begin();
  auto nextStride = op.getStrides().begin();
  auto read = [](int64_t stated, auto &next) {
    return Size{stated, ShapedType::isDynamic(stated) ? *next++ : Value()};
  };
  Window window(sizes.size());
  for (auto [dim, span] : llvm::enumerate(window)) {
    span.offset = read(offsets[dim], nextOffset).toExpr();
    span.size = read(sizes[dim], nextSize);
    span.stride = read(strides[dim], nextStride).toExpr();
    span.hasIdleStride =
        span.size.isUnit() && !std::is_same_v<Op, memref::SubViewOp>;
  }
  return window;
}

Decision<Window> Slice::getWindow() const {
  llvm::SmallBitVector dropped;
  if (auto subview = dyn_cast<memref::SubViewOp>(op)) {
    Decision<llvm::SmallBitVector> found = findDroppedDims(subview);
    if (!found)
      return found.getRefusal();
    dropped = std::move(*found);
  }

  // A tensor has no strides to tell its unit dimensions apart, so any that fit
  // the shape will do.
  Window window = visit([](auto slice) { return readSpans(slice); });
  ArrayRef<int64_t> shape = getPieceType().getShape();
  size_t kept = 0;
  for (auto [dim, span] : llvm::enumerate(window))
    if (kept < shape.size() && shape[kept] == span.size.stated &&
        (dropped.empty() || !dropped.test(dim)))
      span.pieceDim = kept++;
  return window;
}

Value slices::getCastSource(Operation *op) {
  if (!isa_and_present<tensor::CastOp, memref::CastOp>(op))
    return nullptr;
  Value source = op->getOperand(0);
  bool isRanked = isa<RankedTensorType, MemRefType>(source.getType()) &&
                  isa<RankedTensorType, MemRefType>(op->getResult(0).getType());
  return isRanked ? source : nullptr;
}

Value slices::stripCasts(Value value) {
  for (int casts = 0; casts < kMaxCasts; ++casts) {
    Value source = getCastSource(value.getDefiningOp());
    if (!source)
      break;
    value = source;
  }
  return value;
}

std::optional<int64_t> slices::getQueriedDim(Operation *op) {
  if (!isa<tensor::DimOp, memref::DimOp>(op))
    return std::nullopt;
  auto type = cast<ShapedType>(op->getOperand(0).getType());
  std::optional<int64_t> dim = getConstantIntValue(op->getOperand(1));
  if (!dim || !type.hasRank() || *dim < 0 || *dim >= type.getRank())
    return std::nullopt;
  return dim;
}

OpOperand *slices::getSoleUse(Value value) {
  OpOperand *sole = nullptr;
  for (OpOperand &use : value.getUses()) {
    if (getQueriedDim(use.getOwner()))
      continue;
    if (sole)
      return nullptr;
    sole = &use;
  }
  return sole;
}

bool slices::isExclusive(Value value) {
  Value origin = stripCasts(value);
  for (; value != origin; value = getCastSource(value.getDefiningOp()))
    if (!getSoleUse(value))
      return false;
  return getSoleUse(origin) != nullptr;
}
