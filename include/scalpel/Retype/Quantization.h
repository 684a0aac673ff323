//===- Quantization.h - Ranges stored in the IR -----------------*- C++ -*-===//
//
// docs/numerics.md specifies the attributes.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_RETYPE_QUANTIZATION_H
#define SCALPEL_RETYPE_QUANTIZATION_H

#include "scalpel/Support/Quantization.h"

#include "mlir/IR/Value.h"

#include <optional>

namespace mlir::scalpel {

inline constexpr StringLiteral kRangeAttrName = "scalpel.range";
inline constexpr StringLiteral kQuantizedAttrName = "scalpel.quantized";

/// The float type that the body of `function` was quantized from, or null. What
/// is left of that type there serves the integers.
Type getQuantizedType(Operation *function);

/// The least and the greatest element of a tensor. A bound is infinite or NaN
/// if such an element was seen.
struct RecordedRange {
  double min;
  double max;
};

/// The range recorded for `value`, if there is one. Refuses a malformed one.
Decision<std::optional<RecordedRange>> getRecordedRange(Value value);

/// Records the ranges of results of one op, or of arguments of one function. To
/// notify a listener, call it inside `modifyOpInPlace` of that op or function.
void setRecordedRanges(ArrayRef<std::pair<Value, RecordedRange>> ranges);

} // namespace mlir::scalpel

#endif // SCALPEL_RETYPE_QUANTIZATION_H
