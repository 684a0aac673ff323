//===- SliceForm.h - How an op can state a merged window --------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_SLICEFORM_H
#define SCALPEL_LIB_SLICES_SLICEFORM_H

#include "Slice.h"

namespace mlir::scalpel::slices {

enum class Form {
  /// As one slice.
  Direct,
  /// As one slice that cannot be misread, with an expand_shape that adds unit
  /// dimensions: after a read, or before a write.
  Expanded,
  /// As no slice: a read yields its container, and a write its piece.
  Identity,
  /// As no slice: a write puts back what was read, so it yields its container.
  RoundTrip,
};

inline bool isSlice(Form form) {
  return form == Form::Direct || form == Form::Expanded;
}

/// How to state `window` on `container`, for a piece like that of `model`.
///
/// MLIR guesses from strides which unit dimensions a subview drops. Where it
/// keeps some and drops others, a wrong guess crashes lowering or reads the
/// wrong elements, so a merge must not bring such a slice about.
Decision<Form> chooseForm(const Window &window, Value container, Slice model);

/// Whether `window` keeps some unit dimensions and drops others.
bool keepsAndDropsUnits(const Window &window);

/// `window` with all dimensions of size one dropped.
Window dropUnitDims(const Window &window);

/// The type of the piece that `window` selects from `container`, for a window
/// that has a form. The rest is as in `model`.
Type getPieceType(const Window &window, Type container, Type model);

/// The groups with which expand_shape turns `small` into `large`, which only
/// has more unit dimensions.
SmallVector<ReassociationIndices> groupUnitDims(ArrayRef<int64_t> small,
                                                ArrayRef<int64_t> large);

/// Whether a slice between `container` and `piece` would lose the encoding of
/// the value that stands between them now.
std::optional<Refusal> checkEncoding(Value between, Type container, Type piece);

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_SLICEFORM_H
