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
  ArrayRef<int64_t> shape = getShape(getPiece());
  if (ShapedType::isStatic(shape[dim]))
    return {shape[dim], nullptr};
  auto index = llvm::count(shape.take_front(dim), ShapedType::kDynamic);
  return {ShapedType::kDynamic,
          visit([&](auto slice) -> Value { return slice.getSizes()[index]; })};
}

template <typename Op>
static Window readSpans(Op op) {
  auto &properties = op.getProperties();
  ArrayRef<int64_t> offsets = properties.static_offsets,
                    sizes = properties.static_sizes,
                    strides = properties.static_strides;
  // The three lists of operands come last, in that order.
  auto counts = properties.operandSegmentSizes.rbegin();
  OpOperand *nextStride = op->getOpOperands().end() - counts[0];
  OpOperand *nextSize = nextStride - counts[1];
  OpOperand *nextOffset = nextSize - counts[2];
  auto read = [](int64_t stated, OpOperand *&next) {
    return Size{stated,
                ShapedType::isDynamic(stated) ? next++->get() : Value()};
  };
  Window window;
  window.reserve(sizes.size());
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    Span &span = window.emplace_back(read(offsets[dim], nextOffset),
                                     read(sizes[dim], nextSize),
                                     read(strides[dim], nextStride));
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
  ArrayRef<int64_t> shape = getShape(getPiece());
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
