//===- Conversions.h - Converting values at run time ------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_CONVERSIONS_H
#define SCALPEL_LIB_RETYPE_CONVERSIONS_H

#include "Form.h"

#include "mlir/IR/Builders.h"

namespace mlir::scalpel::retype {

/// Casts `value` to another float type, or to another integer type by its sign.
Value castElements(OpBuilder &builder, Location location, Value value,
                   Type element);

/// A constant tensor of the scales of `form`, which is per channel, for
/// converting it to or from `real`.
Value createScales(OpBuilder &builder, Location location, const Form &form,
                   Type real);

/// One end of a conversion. A scalar on a per-channel grid comes with the scale
/// of its channel.
struct Endpoint {
  Form form;
  Value scale = {};
};

/// Converts a scalar, a vector or a tensor. `real` is the old element type.
Value convert(OpBuilder &builder, Location location, Value value, Endpoint from,
              Endpoint to, Type real);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_CONVERSIONS_H
