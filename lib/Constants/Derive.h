//===- Derive.h - Ops that make a constant from a constant ------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_DERIVE_H
#define SCALPEL_LIB_CONSTANTS_DERIVE_H

#include "scalpel/Constants/Constant.h"

#include "mlir/IR/Value.h"

namespace mlir::scalpel::constants {

/// How a value follows from one source, such as the tensor that it is a slice
/// of, and from some integers, such as the slice's offsets.
struct Derivation {
  struct Inputs {
    Operation *op;
    /// The type of the derived value.
    Type type;
    Constant source;
    /// Null where one is not constant.
    ArrayRef<IntegerAttr> integers;
    /// The most elements of new data that may be computed.
    int64_t maxElements;
    WindowPool &windows;
  };
  using Rule = Decision<Constant> (*)(const Inputs &);

  Rule rule;
  Value source;
  SmallVector<Value, 0> integers = {};
};

/// How `value` follows from other values, if its owner is a cast, a reshape, a
/// slice, a fill or the like. The rule does not accept opaque constants.
std::optional<Derivation> getDerivation(Value value);

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_DERIVE_H
