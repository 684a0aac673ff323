//===- Options.cpp - Which retypings make sense ---------------------------===//

#include "scalpel/Retype/Retype.h"

#include "NumberFormats.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;

std::optional<Refusal>
scalpel::checkRetypeOptions(const RetypeOptions &options) {
  Type from = options.from, to = options.to;
  for (Type type : {from, to})
    if (!retype::hasFormat(type))
      return Refusal("expects the element types f16, bf16, f32, f64, i8, i16, "
                     "i32 or i64, but got ",
                     type);
  if (from == to)
    return Refusal("expects two different types, but both are ", from);
  if (from.isInteger() && !to.isInteger())
    return Refusal("cannot retype integers to floats: integer ops have no "
                   "meaning on ",
                   to);
  bool quantizes = !from.isInteger() && to.isInteger();
  if (quantizes && to.isInteger(64))
    return Refusal("cannot retype floats to integers of more than 32 bits");
  if (options.keepSignature && options.keepBody)
    return Refusal("has nothing to retype with both 'keep_signature' and "
                   "'keep_body'");
  if (quantizes && options.narrowAccumulators)
    return Refusal("cannot accumulate in ", to,
                   ": 'narrow_accumulators' needs two float or two integer "
                   "types");
  if (!options.quantization)
    return std::nullopt;
  if (!quantizes)
    return Refusal("takes a 'scale' only from a float to an integer type");
  auto [scale, zeroPoint] = *options.quantization;
  if (scale <= 0 || !std::isnormal(static_cast<float>(scale)))
    return Refusal("expects a positive 'scale' in the normal range of f32, but "
                   "got ",
                   scale);
  if (!llvm::isIntN(to.getIntOrFloatBitWidth(), zeroPoint))
    return Refusal("expects a 'zero_point' that fits ", to, ", but got ",
                   zeroPoint);
  return std::nullopt;
}
