//===- Layout.cpp - What a memref type says about its elements ------------===//

#include "scalpel/Support/Layout.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::scalpel;

static constexpr int64_t kDynamic = ShapedType::kDynamic;

int64_t ExtentMath::check(bool wrapped, int64_t result) {
  overflow |= wrapped || result == kDynamic;
  return result;
}

int64_t ExtentMath::add(int64_t lhs, int64_t rhs) {
  if (lhs == kDynamic || rhs == kDynamic)
    return kDynamic;
  int64_t sum;
  bool wrapped = llvm::AddOverflow(lhs, rhs, sum);
  return check(wrapped, sum);
}

int64_t ExtentMath::multiply(int64_t lhs, int64_t rhs) {
  if (lhs == 0 || rhs == 0)
    return 0;
  if (lhs == kDynamic || rhs == kDynamic)
    return kDynamic;
  int64_t product;
  bool wrapped = llvm::MulOverflow(lhs, rhs, product);
  return check(wrapped, product);
}

int64_t ExtentMath::multiplyStatic(ArrayRef<int64_t> extents) {
  int64_t product = 1;
  for (int64_t extent : extents)
    if (extent != kDynamic)
      product = multiply(product, extent);
  return product;
}

Refusal ExtentMath::getRefusal() {
  return Refusal("a size, stride or offset would not fit in 64 bits");
}

Decision<Layout> Layout::getIdentity(ArrayRef<int64_t> sizes) {
  Layout layout{Extents(sizes), Extents(sizes.size(), 1), 0, true};
  ExtentMath math;
  // MLIR takes the strides outside an empty dimension to be dynamic.
  for (size_t dim = sizes.size(); dim > 1; --dim)
    layout.strides[dim - 2] =
        sizes[dim - 1] == 0
            ? kDynamic
            : math.multiply(layout.strides[dim - 1], sizes[dim - 1]);
  if (math.overflowed())
    return ExtentMath::getRefusal();
  return layout;
}

Decision<Layout> Layout::of(MemRefType type) {
  MemRefLayoutAttrInterface attr = type.getLayout();
  if (auto strided = dyn_cast<StridedLayoutAttr>(attr)) {
    Layout layout{Extents(type.getShape()), Extents(strided.getStrides()),
                  strided.getOffset()};
    // The map of `strided<[1]>` is the identity, and verifiers go by the map.
    layout.isIdentity = layout.offset == 0 && layout.strides == Extents{1};
    return layout;
  }
  if (attr.isIdentity())
    return getIdentity(type.getShape());
  Layout layout{Extents(type.getShape()), {}};
  if (failed(type.getStridesAndOffset(layout.strides, layout.offset)))
    return Refusal("the layout of ", type, " is not strided");
  return layout;
}

MemRefType Layout::getType(MemRefType like) const {
  MemRefLayoutAttrInterface attr;
  if (!isIdentity)
    attr = StridedLayoutAttr::get(like.getContext(), offset, strides);
  // Reusing the identity map spares three lookups in the context.
  else if (auto map = dyn_cast<AffineMapAttr>(like.getLayout());
           map && map.isIdentity() && like.getShape().size() == sizes.size())
    attr = map;
  return MemRefType::get(sizes, like.getElementType(), attr,
                         like.getMemorySpace());
}

/// Whether `holds` is true of each pair of sizes, strides and offsets.
template <typename Predicate>
static bool allPairs(const Layout &lhs, const Layout &rhs, Predicate holds) {
  return holds(lhs.offset, rhs.offset) &&
         llvm::equal(lhs.sizes, rhs.sizes, holds) &&
         llvm::equal(lhs.strides, rhs.strides, holds);
}

bool Layout::implies(const Layout &other) const {
  if (!allPairs(*this, other, [](int64_t known, int64_t claimed) {
        return claimed == kDynamic || claimed == known;
      }))
    return false;
  return !other.isIdentity || isIdentity || sizes.empty() ||
         getRunStride(0, sizes.size()) == 1;
}

bool Layout::agreesWith(const Layout &other) const {
  return allPairs(*this, other, [](int64_t lhs, int64_t rhs) {
    return lhs == kDynamic || rhs == kDynamic || lhs == rhs;
  });
}

std::optional<int64_t> Layout::getRunStride(unsigned first,
                                            unsigned length) const {
  ExtentMath math;
  std::optional<int64_t> innermost;
  int64_t next = kDynamic;
  for (unsigned dim : llvm::reverse(llvm::seq(first, first + length))) {
    // The stride of a unit dimension never moves anything.
    if (sizes[dim] == 1)
      continue;
    if (!innermost)
      innermost = strides[dim];
    else if (!isIdentity &&
             (next == kDynamic || next != strides[dim] || math.overflowed()))
      return std::nullopt;
    next = math.multiply(strides[dim], sizes[dim]);
  }
  return innermost.value_or(strides[first + length - 1]);
}

Decision<Layout> Layout::slice(ArrayRef<int64_t> offsets,
                               ArrayRef<int64_t> newSizes,
                               ArrayRef<int64_t> steps) const {
  Layout result{Extents(newSizes), strides, offset};
  ExtentMath math;
  for (auto [start, step, stride] :
       llvm::zip_equal(offsets, steps, result.strides)) {
    result.offset = math.add(result.offset, math.multiply(start, stride));
    stride = math.multiply(step, stride);
  }
  if (math.overflowed())
    return ExtentMath::getRefusal();
  return result;
}

Layout Layout::drop(const llvm::SmallBitVector &dims) const {
  Layout result{{}, {}, offset};
  for (const auto &[dim, size, stride] : llvm::enumerate(sizes, strides)) {
    if (dims.test(dim))
      continue;
    result.sizes.push_back(size);
    result.strides.push_back(stride);
  }
  return result;
}

Decision<Layout> Layout::expand(ArrayRef<unsigned> groups,
                                ArrayRef<int64_t> newSizes) const {
  if (isIdentity)
    return getIdentity(newSizes);
  Layout result{Extents(newSizes), Extents(newSizes.size(), 1), offset};
  ExtentMath math;
  unsigned first = 0;
  for (auto [length, stride] : llvm::zip_equal(groups, strides)) {
    unsigned dim = first + length - 1;
    result.strides[dim] = stride;
    for (; dim > first; --dim)
      result.strides[dim - 1] =
          math.multiply(result.strides[dim], newSizes[dim]);
    first += length;
  }
  if (math.overflowed())
    return ExtentMath::getRefusal();
  return result;
}

/// The stride that a group collapses to, or nothing if it has gaps for certain.
static std::optional<int64_t> collapseStrides(ArrayRef<int64_t> sizes,
                                              ArrayRef<int64_t> strides,
                                              ExtentMath &math) {
  size_t inner = sizes.size() - 1;
  while (inner > 0 && sizes[inner] == 1)
    --inner;
  // A dynamic size may be 1, and then the stride is the next dimension's.
  int64_t stride =
      inner > 0 && sizes[inner] == kDynamic ? kDynamic : strides[inner];
  int64_t expected = stride;
  for (size_t dim = inner; dim > 0; --dim) {
    expected = math.multiply(expected, sizes[dim]);
    if (sizes[dim - 1] != 1 && expected != kDynamic &&
        strides[dim - 1] != kDynamic && strides[dim - 1] != expected)
      return std::nullopt;
  }
  return stride;
}

Decision<Layout> Layout::collapse(ArrayRef<unsigned> groups) const {
  Layout result{{}, {}, offset};
  ExtentMath math;
  unsigned first = 0;
  for (unsigned length : groups) {
    ArrayRef<int64_t> group = ArrayRef(sizes).slice(first, length);
    result.sizes.push_back(llvm::is_contained(group, kDynamic)
                               ? kDynamic
                               : math.multiplyStatic(group));
    if (!isIdentity) {
      std::optional<int64_t> stride =
          collapseStrides(group, ArrayRef(strides).slice(first, length), math);
      if (!stride)
        return Refusal("dimensions ", first, " to ", first + length - 1,
                       " of the source are not contiguous");
      result.strides.push_back(*stride);
    }
    first += length;
  }
  if (math.overflowed())
    return ExtentMath::getRefusal();
  if (isIdentity)
    return getIdentity(result.sizes);
  return result;
}
