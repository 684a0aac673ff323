//===- Window.h - The elements that a slice selects -------------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_WINDOW_H
#define SCALPEL_LIB_SLICES_WINDOW_H

#include "IndexExpr.h"

#include "scalpel/Support/Decision.h"

#include "mlir/IR/BuiltinTypes.h"

#include <vector>

namespace mlir::scalpel::slices {

/// The shape of a ranked tensor or memref, without the search for an interface
/// that a cast to `ShapedType` takes.
inline ArrayRef<int64_t> getShape(Value value) {
  if (auto tensor = dyn_cast<RankedTensorType>(value.getType()))
    return tensor.getShape();
  return cast<MemRefType>(value.getType()).getShape();
}

/// A size as an op states it. Unlike an offset, it is never folded, because
/// the type of the op's piece has to agree on what is dynamic.
struct Size {
  int64_t stated;
  /// Set if `stated` is dynamic.
  Value value;

  bool isUnit() const { return stated == 1; }
  /// This size, made static if it is the constant one.
  Size foldUnit() const { return toExpr().is(1) ? Size{1, nullptr} : *this; }
  IndexExpr toExpr() const {
    return value ? IndexExpr(value) : IndexExpr(stated);
  }
};

/// What a window selects along one dimension of its container.
struct Span {
  static constexpr int kDropped = -1;

  Span(Size offset, Size size, Size stride)
      : offset(offset.toExpr()), size(size), stride(stride.toExpr()) {}

  IndexExpr offset;
  Size size;
  IndexExpr stride;
  /// The dimension of the piece that this becomes.
  int pieceDim = kDropped;
  /// Whether the size is known to be the extent, as an insert says of its
  /// piece.
  bool hasFullSize = false;
  /// Whether the stride means nothing, as it does over one element of a tensor.
  bool hasIdleStride = false;

  bool isDropped() const { return pieceDim == kDropped; }
  IndexExpr getLast() const {
    IndexExpr last = offset;
    last.addProduct(size.value ? size.toExpr() - 1 : size.stated - 1, stride);
    return last;
  }
};

/// The part of a tensor or memref, the container, that forms a smaller one, the
/// piece. It has a span for each dimension of the container. A dimension of the
/// piece that no span becomes has size one.
using Window = std::vector<Span>;

/// The window in `parent`'s container that `child` selects from its piece.
Window compose(Window parent, const Window &child);

/// Why no valid op can state `window` on `container`, if so.
std::optional<Refusal> checkRange(const Window &window, Value container);

/// Whether composing further would make the expressions too long to be cheap.
bool isUnwieldy(const Window &window);

/// Whether two windows of one container provably select the same elements in
/// the same order, whichever unit dimensions they drop.
bool selectAlike(const Window &lhs, const Window &rhs);

/// Whether `span` provably selects no element twice. If so, and it stays in
/// bounds, it selects all elements just when its size is the extent.
bool hasNoRepeats(const Span &span);

/// Why a write to `window` cannot be merged because the order of its elements
/// matters, if so.
std::optional<Refusal> checkRepeats(const Window &window);

/// Whether `window` provably selects every element of `container`.
bool covers(const Window &window, Value container);

/// Whether `window` provably selects `container` as it is.
bool isIdentity(const Window &window, Value container);

/// Whether two windows of one container provably share no element.
bool areDisjoint(const Window &lhs, const Window &rhs);

/// `inner` as a window of `outer`'s piece, if it provably lies inside `outer`.
/// Both are windows of `container`.
std::optional<Window> locateInside(const Window &inner, const Window &outer,
                                   Value container);

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_WINDOW_H
