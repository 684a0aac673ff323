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

/// An entry block's argument or an op's result, with a constant that passed
/// `checkMaterializable`.
struct Site {
  Value value;
  Constant constant;
  /// What took over its uses, once something has.
  Value replacement = {};
  /// The user that stands in the way of that, if one does.
  Operation *rejecter = nullptr;
};

/// Why the `rejecter` of `site` does not take its constant.
Refusal explainRejection(const Site &site);

class Materializer {
public:
  explicit Materializer(RewriterBase &rewriter);

  /// Replaces the uses of each site by its constant, unless a user would no
  /// longer verify, as for a loop step of 0 in a branch that is never taken.
  void replaceUses(MutableArrayRef<Site> sites);

private:
  Operation *findRejectingUser(ArrayRef<Site> sites);

  RewriterBase &rewriter;
  Silencer silencer;
};

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_MATERIALIZE_H
