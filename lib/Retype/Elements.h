//===- Elements.h - Reading and converting constants ------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_ELEMENTS_H
#define SCALPEL_LIB_RETYPE_ELEMENTS_H

#include "Form.h"

#include "mlir/IR/BuiltinAttributes.h"

#include <limits>
#include <optional>

namespace mlir::scalpel::retype {

/// The extremes of a constant's elements.
struct Extremes {
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();

  /// Of the finite elements, and zero.
  double min = 0;
  double max = 0;
  /// The least magnitude above zero.
  double smallest = kInfinity;
  bool hasNegativeInfinity = false;
  bool hasPositiveInfinity = false;

  double getLargestMagnitude() const { return std::max(-min, max); }
};

/// A view of the numbers in a scalar, dense or resource attribute.
class Elements {
public:
  /// Nothing if `attr` is of another kind, or has no data.
  static std::optional<Elements> get(Attribute attr);

  Attribute getAttribute() const { return attr; }
  Type getType() const { return type; }

  /// Whether one number stands for all elements.
  bool isSplat() const { return numStored == 1; }

  /// Whether reading the data again is cheaper than remembering a result.
  bool isSmall() const { return bytes.size() <= 256; }

  Extremes getExtremes() const;

  bool anyOf(function_ref<bool(double)> test) const;

  /// The numbers that are stored, which is one for a splat.
  SmallVector<double> getNumbers() const;

  /// The largest finite magnitude in each of `count` channels.
  SmallVector<double, 1> getChannelMagnitudes(int64_t stride,
                                              int64_t count) const;

  /// An attribute of the same kind in `form`, whose type is `newType`. Floats
  /// round to nearest even, and integers that stand for floats also saturate.
  Attribute convert(const Form &form, Type newType) const;

private:
  Elements(Attribute attr, Type type, Type element)
      : attr(attr), type(type), element(element) {}

  const char *getData() const;
  void write(const Form &form, int64_t count, char *out) const;

  Attribute attr;
  Type type, element;
  ArrayRef<char> bytes;
  /// The data of a scalar.
  std::optional<uint64_t> scalar;
  int64_t numStored = 1;
};

/// Whether `attr` is `dense_resource<__elided__>`.
bool isElided(Attribute attr);

/// Whether `convertConstant` accepts `attr`.
inline bool isConvertible(Attribute attr) {
  return Elements::get(attr) || isElided(attr);
}

Attribute convertConstant(Attribute attr, const Form &form);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_ELEMENTS_H
