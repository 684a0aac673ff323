//===- Form.h - How a value is represented ----------------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_FORM_H
#define SCALPEL_LIB_RETYPE_FORM_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::scalpel::retype {

/// The real numbers that integers stand for: `scale * (q - zeroPoint)`.
struct Grid {
  /// One scale, or one for each channel.
  SmallVector<double, 1> scales;
  int64_t zeroPoint = 0;
  /// The dimension that the channels run along.
  unsigned axis = 0;

  bool isPerChannel() const { return scales.size() > 1; }
};

/// Keeps the product of two scales in the normal range of f32.
inline constexpr double kLeastScale = 0x1p-60;

/// One representation of a value of the old element type.
struct Form {
  Type element;
  /// Set if integers stand for floats.
  const Grid *grid = nullptr;
  /// For a constant on a per-channel grid: how many elements lie between the
  /// starts of two channels. Unlike an axis, this survives a reshape.
  int64_t channelStride = 0;
};

/// `type`, a scalar or a shaped type, with another element type.
inline Type withElement(Type type, Type element) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

/// The least and the greatest integer that quantization produces. Those of i64
/// are the widest that a double holds exactly.
inline std::pair<double, double> getIntegerLimits(Type integer) {
  unsigned width = std::min(integer.getIntOrFloatBitWidth(), 53u);
  return {llvm::minIntN(width), llvm::maxIntN(width)};
}

/// Whether quantizing `real` to `integer` needs f64 arithmetic. Otherwise it is
/// done in f32, in constants and at run time alike.
inline bool quantizesInDouble(Type real, Type integer) {
  return real.isF64() || integer.getIntOrFloatBitWidth() > 16;
}

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_FORM_H
