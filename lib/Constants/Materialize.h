//===- Materialize.h - Replacing a value by a constant op -------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_MATERIALIZE_H
#define SCALPEL_LIB_CONSTANTS_MATERIALIZE_H

#include "scalpel/Constants/Constant.h"
#include "scalpel/Support/Silencer.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel::constants {

/// Data with more elements than this is never copied into a function.
inline constexpr int64_t kMaxCopiedElements = 1024;

/// Why no op should stand for `constant` as a value of `type`, if so.
std::optional<Refusal> checkMaterializable(Constant constant, Type type);

class Materializer {
public:
  explicit Materializer(RewriterBase &rewriter);

  /// Replaces the uses of an entry block's argument or an op's result by a
  /// constant that passed `checkMaterializable`. It refuses if a user would no
  /// longer verify, as for a loop step of 0 in a branch that is never taken.
  Decision<Value> replaceUses(Value value, Constant constant);

private:
  Operation *findRejectingUser(Value value, Value replacement);

  RewriterBase &rewriter;
  Silencer silencer;
};

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_MATERIALIZE_H
