//===- Layout.h - What a memref type says about its elements ----*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_LAYOUT_H
#define SCALPEL_SUPPORT_LAYOUT_H

#include "scalpel/Support/Decision.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::scalpel {

/// Sizes, strides or offsets, any of which may be `ShapedType::kDynamic`.
using Extents = SmallVector<int64_t, 6>;

/// A reassociation: how many adjacent dimensions each group has.
using GroupLengths = SmallVector<unsigned, 6>;

/// Arithmetic on extents as MLIR's verifiers do it, but noticing overflow.
class ExtentMath {
public:
  int64_t add(int64_t lhs, int64_t rhs);
  int64_t multiply(int64_t lhs, int64_t rhs);
  /// The product of those `extents` that are static.
  int64_t multiplyStatic(ArrayRef<int64_t> extents);

  bool overflowed() const { return overflow; }
  static Refusal getRefusal();

private:
  int64_t check(bool wrapped, int64_t result);

  bool overflow = false;
};

/// The sizes, strides and offset of a memref type. The views of a layout are
/// the ones that MLIR's verifiers expect. Unlike MLIR's own functions for them,
/// these refuse what has no valid type, and build no affine maps.
struct Layout {
  Extents sizes;
  Extents strides;
  int64_t offset = 0;
  /// The identity layout says more than its strides: that the elements are
  /// contiguous, whatever the dynamic sizes are.
  bool isIdentity = false;

  static Decision<Layout> of(MemRefType type);
  static Decision<Layout> getIdentity(ArrayRef<int64_t> sizes);

  /// The type with this layout, and the elements and memory space of `like`.
  MemRefType getType(MemRefType like) const;

  /// Whether all that `other` says follows from this layout.
  bool implies(const Layout &other) const;
  /// Whether no static size, stride or offset differs from that of `other`.
  bool agreesWith(const Layout &other) const;

  /// The stride at which the `length` dimensions from `first` on run as one
  /// dimension, or nothing if they are not known to.
  std::optional<int64_t> getRunStride(unsigned first, unsigned length) const;

  /// The layout of a subview, before it drops dimensions.
  Decision<Layout> slice(ArrayRef<int64_t> offsets, ArrayRef<int64_t> newSizes,
                         ArrayRef<int64_t> steps) const;
  Layout drop(const llvm::SmallBitVector &dims) const;

  Decision<Layout> expand(ArrayRef<unsigned> groups,
                          ArrayRef<int64_t> newSizes) const;
  /// Refuses only groups that are known not to be contiguous.
  Decision<Layout> collapse(ArrayRef<unsigned> groups) const;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_LAYOUT_H
