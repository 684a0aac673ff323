//===- Verdicts.h - Asking verifiers about the new type ---------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_VERDICTS_H
#define SCALPEL_LIB_RETYPE_VERDICTS_H

#include "Retyping.h"

namespace mlir::scalpel::retype {

/// Asks an op's verifier whether it would accept the new type, once for each
/// combination of op name and element types.
class Verdicts {
public:
  explicit Verdicts(const Retyping &retyping) : retyping(retyping) {}

  /// The new type is tried in the operands, and with `inResults` in the results
  /// too. The op is as it was afterwards.
  bool acceptsNewType(Operation *op, bool inResults);

private:
  /// The element types of the operands and results, and that of the sum.
  using Key = SmallVector<Type, 8>;

  struct Known {
    bool hasAccumulator = false;
    SmallVector<std::pair<Key, bool>, 1> verdicts;
  };

  bool askVerifier(Operation *op, bool inResults) const;

  const Retyping &retyping;
  DenseMap<void *, Known> byName;
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_VERDICTS_H
