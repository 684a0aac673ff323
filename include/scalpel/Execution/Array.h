//===- Array.h - The data that functions take and return --------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_ARRAY_H
#define SCALPEL_EXECUTION_ARRAY_H

#include "mlir/IR/Types.h"
#include "llvm/ADT/APFloat.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::scalpel {

/// How an element is stored, and the number that it stands for. It refers to no
/// MLIR context, so it can pass between processes.
struct ElementType {
  enum Kind { Float, Signed, Unsigned };

  /// Integers of up to 64 bits, `index`, and floats of 8 to 64 bits.
  static std::optional<ElementType> get(Type type);
  static ElementType getFloat(const llvm::fltSemantics &semantics);
  static ElementType getInteger(unsigned bits, bool isSigned);

  size_t getBytes() const;
  /// Whether the element stands for a real number, not for a whole one.
  bool isReal() const { return kind == Float || scale != 0; }
  /// Such as `f32`, `i8` or `ui8`.
  std::string str() const;
  bool operator==(const ElementType &other) const;

  Kind kind = Float;
  unsigned bits = 32;
  llvm::APFloat::Semantics semantics = llvm::APFloat::S_IEEEsingle;
  /// Unless `scale` is 0, an integer q stands for `scale * (q - zeroPoint)`.
  double scale = 0;
  int64_t zeroPoint = 0;
};

/// A number of any element type, exactly: `long double` holds every 64-bit
/// integer.
using Number = long double;

/// Elements in row-major order. A scalar has rank 0.
class Array {
public:
  /// An array of zero bytes.
  Array(ElementType type, ArrayRef<int64_t> shape);

  const ElementType &getType() const { return type; }
  ArrayRef<int64_t> getShape() const { return shape; }
  size_t size() const { return bytes.size() / type.getBytes(); }
  ArrayRef<char> getBytes() const { return bytes; }
  MutableArrayRef<char> getBytes() { return bytes; }

  Number get(size_t position) const;
  /// Rounds to nearest even. Integers saturate.
  void set(size_t position, Number value);

  /// The same numbers in another type, as `set` stores them.
  Array convertTo(const ElementType &newType) const;

private:
  ElementType type;
  SmallVector<int64_t> shape;
  std::vector<char> bytes;
};

/// The size of an array, or nothing if that does not fit an `int64_t`.
std::optional<int64_t> countBytes(const ElementType &type,
                                  ArrayRef<int64_t> shape);

/// Such as `4x?x8`, or `scalar`.
std::string formatShape(ArrayRef<int64_t> shape);

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_ARRAY_H
