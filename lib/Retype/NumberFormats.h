//===- NumberFormats.h - The bits of each element type ----------*- C++ -*-===//
//
// APFloat takes tens of nanoseconds a number, too long for millions of weights.
// Every supported float is exact as a double, so going through one rounds once.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_RETYPE_NUMBERFORMATS_H
#define SCALPEL_LIB_RETYPE_NUMBERFORMATS_H

#include "mlir/IR/BuiltinTypes.h"

#include <bit>
#include <cstring>

namespace mlir::scalpel::retype {

/// An IEEE 754 binary format that is narrower than a double.
template <typename Bits, int Exponent, int Mantissa>
struct FloatFormat {
  using Storage = Bits;

  static double decode(Bits bits) {
    if constexpr (std::is_same_v<Bits, uint32_t>)
      return std::bit_cast<float>(bits);
    uint64_t magnitude = bits & (kSign - 1);
    uint64_t wide = (magnitude << kShift) + kRebias;
    if (magnitude >= kInfinity)
      wide = kWideInfinity | (magnitude | (magnitude > kInfinity ? kQuiet : 0))
                                 << kShift;
    else if (magnitude >> Mantissa == 0)
      wide = toBits(toDouble(kSubnormalAnchor + magnitude) -
                    toDouble(kSubnormalAnchor));
    return toDouble(wide | uint64_t((bits & kSign) != 0) << 63);
  }

  static Bits encode(double value) {
    uint64_t wide = toBits(value) << 1 >> 1;
    uint64_t halfToEven = (1ull << (kShift - 1)) - 1 + (wide >> kShift & 1);
    uint64_t bits =
        std::min((wide - kRebias + halfToEven) >> kShift, kInfinity);
    if (wide > kWideInfinity)
      bits = kInfinity | kQuiet | (wide >> kShift & (2 * kQuiet - 1));
    else if (wide < kRebias + (1ull << 52))
      bits = toBits(toDouble(wide) + toDouble(kSubnormalAnchor)) -
             kSubnormalAnchor;
    return bits | (toBits(value) >> 63) * kSign;
  }

private:
  static uint64_t toBits(double value) {
    return std::bit_cast<uint64_t>(value);
  }
  static double toDouble(uint64_t bits) { return std::bit_cast<double>(bits); }

  static constexpr int kShift = 52 - Mantissa;
  static constexpr uint64_t kSign = 1ull << (Exponent + Mantissa);
  static constexpr uint64_t kQuiet = 1ull << (Mantissa - 1);
  static constexpr uint64_t kInfinity = kSign - 2 * kQuiet;
  static constexpr uint64_t kWideInfinity = 0x7FFull << 52;
  static constexpr uint64_t kRebias = (1024ull - (1 << (Exponent - 1))) << 52;
  /// The double whose last place is worth this format's least subnormal.
  static constexpr uint64_t kSubnormalAnchor =
      kRebias + (uint64_t(kShift + 1) << 52);
};

/// A format that C++ has a type for.
template <typename Number>
struct NativeFormat {
  using Storage = Number;
  static double decode(Number number) { return static_cast<double>(number); }
  static Number encode(double value) { return static_cast<Number>(value); }
};

template <typename Format>
typename Format::Storage load(Format, const char *data, int64_t index) {
  typename Format::Storage bits;
  std::memcpy(&bits, data + index * sizeof(bits), sizeof(bits));
  return bits;
}

template <typename Format>
void store(Format, char *data, int64_t index, typename Format::Storage bits) {
  std::memcpy(data + index * sizeof(bits), &bits, sizeof(bits));
}

/// Each of these calls `function` with the format of `type`.
template <typename Function>
void withFloatFormat(Type type, Function function) {
  if (isa<Float16Type>(type))
    function(FloatFormat<uint16_t, 5, 10>());
  else if (isa<BFloat16Type>(type))
    function(FloatFormat<uint16_t, 8, 7>());
  else if (isa<Float32Type>(type))
    function(FloatFormat<uint32_t, 8, 23>());
  else
    function(NativeFormat<double>());
}

template <typename Function>
void withIntegerFormat(Type type, Function function) {
  if (type.isInteger(8))
    function(NativeFormat<int8_t>());
  else if (type.isInteger(16))
    function(NativeFormat<int16_t>());
  else if (type.isInteger(32))
    function(NativeFormat<int32_t>());
  else
    function(NativeFormat<int64_t>());
}

template <typename Function>
void withFormat(Type type, Function function) {
  if (isa<IntegerType>(type))
    withIntegerFormat(type, function);
  else
    withFloatFormat(type, function);
}

inline bool hasFormat(Type type) {
  return isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type) ||
         type.isSignlessInteger(8) || type.isSignlessInteger(16) ||
         type.isSignlessInteger(32) || type.isSignlessInteger(64);
}

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_NUMBERFORMATS_H
