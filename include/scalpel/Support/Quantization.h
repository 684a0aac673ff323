//===- Quantization.h - Scales stored in the IR -----------------*- C++ -*-===//
//
// docs/numerics.md specifies these attributes.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_SUPPORT_QUANTIZATION_H
#define SCALPEL_SUPPORT_QUANTIZATION_H

#include "scalpel/Support/Decision.h"

#include "mlir/IR/Builders.h"

#include <cmath>
#include <optional>

namespace mlir::scalpel {

inline constexpr StringLiteral kScaleAttrName = "scalpel.scale";
inline constexpr StringLiteral kZeroPointAttrName = "scalpel.zero_point";

/// An integer `q` stands for `scale * (q - zeroPoint)`.
struct Quantization {
  double scale;
  int64_t zeroPoint = 0;
};

using MaybeQuantization = std::optional<Quantization>;

/// The value of a float or an integer attribute.
inline std::optional<double> getNumber(Attribute attr) {
  if (auto real = dyn_cast<FloatAttr>(attr))
    return real.getValueAsDouble();
  auto integer = dyn_cast<IntegerAttr>(attr);
  if (!integer || isa<BoolAttr>(attr))
    return std::nullopt;
  return integer.getValue().roundToDouble(
      !integer.getType().isUnsignedInteger());
}

/// The quantization that `attrs` record, if any. Refuses a malformed one.
inline Decision<MaybeQuantization> parseQuantization(DictionaryAttr attrs) {
  Attribute scaleAttr = attrs ? attrs.get(kScaleAttrName) : nullptr;
  Attribute zeroPointAttr = attrs ? attrs.get(kZeroPointAttrName) : nullptr;
  if (!scaleAttr && zeroPointAttr)
    return Refusal("'", kZeroPointAttrName, "' needs a '", kScaleAttrName, "'");
  if (!scaleAttr)
    return MaybeQuantization();
  std::optional<double> scale = getNumber(scaleAttr);
  if (!scale || !std::isfinite(*scale) || *scale <= 0)
    return Refusal("'", kScaleAttrName,
                   "' must be a positive, finite number, but is ", scaleAttr);
  if (!zeroPointAttr)
    return MaybeQuantization({*scale, 0});
  std::optional<double> zeroPoint = getNumber(zeroPointAttr);
  if (!zeroPoint || !isa<IntegerAttr>(zeroPointAttr) ||
      *zeroPoint < INT32_MIN || *zeroPoint > INT32_MAX)
    return Refusal("'", kZeroPointAttrName,
                   "' must be an integer that fits i32, but is ",
                   zeroPointAttr);
  return MaybeQuantization({*scale, static_cast<int64_t>(*zeroPoint)});
}

/// `attributes`, which may be null, with `quantization` recorded in it.
inline DictionaryAttr withQuantization(MLIRContext *context,
                                       DictionaryAttr attributes,
                                       Quantization quantization) {
  Builder builder(context);
  NamedAttrList list(attributes);
  list.set(kScaleAttrName, builder.getF64FloatAttr(quantization.scale));
  list.set(kZeroPointAttrName,
           builder.getI64IntegerAttr(quantization.zeroPoint));
  return list.getDictionary(context);
}

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_QUANTIZATION_H
