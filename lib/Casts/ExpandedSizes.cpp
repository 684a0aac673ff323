//===- ExpandedSizes.cpp - The static sizes of an expand_shape ------------===//

#include "ExpandedSizes.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

static constexpr int64_t kDynamic = ShapedType::kDynamic;

/// The value of every dynamic size in `group`, which splits dimension `dim` of
/// static size `extent`. It is `kDynamic` if the extent does not settle it.
static Decision<int64_t> solveGroup(ArrayRef<int64_t> group, size_t dim,
                                    int64_t extent) {
  ExtentMath math;
  int64_t known = math.multiplyStatic(group);
  if (math.overflowed())
    return ExtentMath::getRefusal();
  auto unknowns = llvm::count(group, kDynamic);
  if (unknowns == 0 || known == 0) {
    if (known == extent)
      return kDynamic;
    return Refusal("dimension ", dim, " of the source has size ", extent,
                   ", but is split into sizes whose product is ", known);
  }
  if (extent % known != 0)
    return Refusal("dimension ", dim, " of the source has size ", extent,
                   ", which is not a multiple of ", known);
  return unknowns == 1 || extent == known ? extent / known : kDynamic;
}

/// Fills in the `sizes` that the source's static extents settle. `values` has
/// the operand behind each dynamic size.
static std::optional<Refusal> solveGroups(MutableArrayRef<int64_t> sizes,
                                          ArrayRef<Value> values,
                                          ArrayRef<unsigned> groups,
                                          ArrayRef<int64_t> sourceSizes) {
  // An operand that one group settles may be a size in another group too.
  for (bool progress = true; std::exchange(progress, false);) {
    unsigned end = 0;
    for (const auto &[dim, length, extent] :
         llvm::enumerate(groups, sourceSizes)) {
      unsigned first = std::exchange(end, end + length);
      if (extent == kDynamic)
        continue;
      Decision<int64_t> solved =
          solveGroup(sizes.slice(first, length), dim, extent);
      if (!solved)
        return solved.getRefusal();
      if (*solved == kDynamic)
        continue;
      for (auto [size, value] : llvm::zip_equal(sizes, values))
        if (size == kDynamic &&
            llvm::is_contained(values.slice(first, length), value))
          size = *solved;
      progress = true;
    }
  }
  return std::nullopt;
}

Decision<Extents> casts::inferExpandedSizes(memref::ExpandShapeOp op,
                                            ArrayRef<unsigned> groups,
                                            ArrayRef<int64_t> sourceSizes) {
  // The operands belong to the dynamic entries of `output_shape`, which need
  // not be the dynamic dimensions of the result type.
  Extents sizes(op.getStaticOutputShape());
  SmallVector<Value, 6> values(sizes.size());
  auto operand = op.getOutputShape().begin();
  for (auto [dim, size, value] : llvm::enumerate(sizes, values)) {
    std::optional<int64_t> constant = size;
    if (size == kDynamic) {
      value = *operand++;
      constant = getConstantIntValue(value);
    }
    if (constant && *constant < 0)
      return Refusal("size ", dim, " of the output shape is negative (",
                     *constant, ")");
    size = constant.value_or(kDynamic);
  }
  if (std::optional<Refusal> refusal =
          solveGroups(sizes, values, groups, sourceSizes))
    return *refusal;

  // A group must be dynamic exactly if its source dimension is.
  ArrayRef<int64_t> oldSizes = op.getResultType().getShape();
  unsigned first = 0;
  for (const auto &[dim, length, extent] :
       llvm::enumerate(groups, sourceSizes)) {
    auto unknowns = llvm::count(ArrayRef(sizes).slice(first, length), kDynamic);
    if (extent != kDynamic && unknowns != 0)
      return Refusal("dimension ", dim, " of the source has size ", extent,
                     ", which does not settle the ", unknowns, " run-time size",
                     unknowns == 1 ? "" : "s", " that it is split into");
    // The outermost choice leaves the most strides static.
    if (extent == kDynamic && unknowns == 0)
      sizes[llvm::find(oldSizes.drop_front(first), kDynamic) -
            oldSizes.begin()] = kDynamic;
    first += length;
  }
  return sizes;
}
