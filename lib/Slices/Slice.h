//===- Slice.h - One view of the four slice ops -----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_SLICE_H
#define SCALPEL_LIB_SLICES_SLICE_H

#include "Window.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::scalpel::slices {

/// An op that reads a piece from a container (extract_slice, subview) or writes
/// one into it (insert_slice, parallel_insert_slice). It may be null.
class Slice {
public:
  Slice() = default;

  /// `op` as a slice, or null if it is null or of another kind.
  static Slice get(Operation *op) {
    Slice slice;
    if (isa_and_present<tensor::ExtractSliceOp, memref::SubViewOp>(op))
      slice.kind = Kind::Read;
    else if (isa_and_present<tensor::InsertSliceOp,
                             tensor::ParallelInsertSliceOp>(op))
      slice.kind = Kind::Write;
    slice.op = slice.kind == Kind::None ? nullptr : op;
    return slice;
  }

  /// The slice that defines `value`, looking through casts.
  static Slice defining(Value value);

  /// The slice that is the sole user of `value`, looking through casts.
  static Slice soleUserOf(Value value);

  explicit operator bool() const { return op != nullptr; }
  operator Operation *() const { return op; }
  Operation *operator->() const { return op; }

  bool isRead() const { return kind == Kind::Read; }
  bool isWrite() const { return kind == Kind::Write; }

  Value getContainer() const { return op->getOperand(isWrite() ? 1 : 0); }
  Value getPiece() const {
    return isWrite() ? op->getOperand(0) : Value(op->getResult(0));
  }
  Type getPieceType() const { return getPiece().getType(); }

  /// The size that the op states for a dimension of its piece.
  Size getPieceSize(int64_t dim) const;

  Decision<Window> getWindow() const;

  /// Calls `function` with the op as its own class.
  template <typename Function>
  decltype(auto) visit(Function &&function) const {
    if (auto extract = dyn_cast<tensor::ExtractSliceOp>(op))
      return function(extract);
    if (auto insert = dyn_cast<tensor::InsertSliceOp>(op))
      return function(insert);
    if (auto subview = dyn_cast<memref::SubViewOp>(op))
      return function(subview);
    return function(cast<tensor::ParallelInsertSliceOp>(op));
  }

private:
  enum class Kind { None, Read, Write };

  Operation *op = nullptr;
  Kind kind = Kind::None;
};

/// The operand of `op` if it is a cast between ranked types, or else null.
Value getCastSource(Operation *op);

/// `value` before the casts that define it.
Value stripCasts(Value value);

/// The dimension whose size `op` returns, if it is a `dim` op with a constant
/// index that is in range.
std::optional<int64_t> getQueriedDim(Operation *op);

/// The one use of `value`, or null. Queries of its sizes do not count, because
/// they can be answered without it.
OpOperand *getSoleUse(Value value);

/// Whether `value` and the values that it is cast from each have a sole use.
bool isExclusive(Value value);

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_SLICE_H
