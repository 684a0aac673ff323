//===- Constant.h - A value known at compile time ---------------*- C++ -*-===//

#ifndef SCALPEL_CONSTANTS_CONSTANT_H
#define SCALPEL_CONSTANTS_CONSTANT_H

#include "scalpel/Support/Decision.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

#include <memory>

namespace mlir::scalpel {
namespace constants {
struct DataWindow;
class WindowPool;
} // namespace constants

/// A value known at compile time. Its type is held apart from its data, so that
/// a reshape or a slice shares it, and a splat can have a dynamic shape.
/// The contents of a memref have a tensor type.
class Constant {
public:
  Constant() = default;

  /// What `attr` means as a value of `type`. `literal` is the constant op that
  /// holds it, if there is one.
  static Decision<Constant> get(Attribute attr, Type type,
                                Operation *literal = nullptr);

  /// The value of `type`, shaped or not, whose every element is `scalar`.
  static Constant getSplat(Attribute scalar, Type type) {
    return Constant(Kind::Splat, scalar, type);
  }

  explicit operator bool() const { return data != nullptr; }
  Type getType() const { return type; }

  /// The constant op that gives exactly this value, or null.
  Operation *getLiteral() const { return literal; }

  /// Whether it is a scalar, or one scalar repeated.
  bool isSplat() const { return kind == Kind::Splat; }

  /// Whether it is something other than plain numbers, such as sparse or
  /// quantized data. Nothing is computed from such a constant.
  bool isOpaque() const { return kind == Kind::Opaque; }

  /// The number of elements that one more op holding it would duplicate. Ops
  /// share a resource as long as they give it the same type.
  int64_t getCopySize() const;

  /// The same elements in row-major order, under another type.
  Constant reshape(Type newType) const;

  /// The tensor of `newType` whose first element is at `offsets`, with
  /// `strides` between the others. Not for splats, and it must keep the rank
  /// and be in bounds. It copies only a slice that was reshaped across the gaps
  /// in its data.
  Constant slice(ShapedType newType, ArrayRef<int64_t> offsets,
                 ArrayRef<int64_t> strides, constants::WindowPool &pool) const;

  /// This as a splat, if it is one or is a slice of equal elements, or null.
  Constant findSplat() const;

  /// The element at a row-major position, or null if it cannot be read.
  Attribute getElement(int64_t position) const;

  /// The element at `index`. A dynamic size admits any index.
  Decision<Attribute> getElementAt(ArrayRef<int64_t> index) const;

  /// The whole value, or null for a splat of dynamic shape.
  Attribute getAttribute() const;

  /// Like `getAttribute` for plain static shapes, but copies a resource.
  DenseElementsAttr getDense() const;

  /// Compares bits, so -0.0 is not 0.0, however the data is stored.
  bool operator==(const Constant &other) const;
  bool operator!=(const Constant &other) const { return !(*this == other); }
  llvm::hash_code hash() const;

  /// Abbreviates long data.
  void print(raw_ostream &os) const;

private:
  enum class Kind { Splat, Array, Opaque };

  Constant(Kind kind, Attribute data, Type type, Operation *literal = nullptr)
      : kind(kind), data(data), type(type), literal(literal) {}

  int64_t getNumElements() const {
    return cast<ShapedType>(type).getNumElements();
  }

  /// The elements of a slice, copied to data of their own.
  Constant compact() const;

  Kind kind = Kind::Opaque;
  /// For a splat, the scalar or a dense splat of any shape. Turning either into
  /// the other takes a search of the context, so it waits until it is needed.
  Attribute data;
  /// Set for a slice. Its copies and reshapes share it.
  std::shared_ptr<constants::DataWindow> window;
  Type type;
  Operation *literal = nullptr;
};

inline raw_ostream &operator<<(raw_ostream &os, const Constant &constant) {
  constant.print(os);
  return os;
}

// NOLINTNEXTLINE(readability-identifier-naming)
inline llvm::hash_code hash_value(const Constant &constant) {
  return constant.hash();
}

/// The type of a constant with `shape` that a value of `type` holds.
ShapedType getConstantType(ShapedType type, ArrayRef<int64_t> shape);

} // namespace mlir::scalpel

#endif // SCALPEL_CONSTANTS_CONSTANT_H
