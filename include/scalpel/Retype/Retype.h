//===- Retype.h - Changing a function's element type ------------*- C++ -*-===//

#ifndef SCALPEL_RETYPE_RETYPE_H
#define SCALPEL_RETYPE_RETYPE_H

#include "scalpel/Retype/Quantization.h"
#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"

#include <optional>

namespace mlir::scalpel {

struct RetypeOptions {
  /// The old and the new element type.
  Type from;
  Type to;
  /// From float to integer: one scale for every value but weights. Without it,
  /// each value gets its own from the recorded ranges.
  std::optional<Quantization> quantization;
  /// Ops that keep the old type, with everything inside them.
  SmallVector<Operation *> except;
  /// Names of ops that accept any element type.
  SmallVector<StringRef> genericOps;
  bool keepSignature = false;
  bool keepBody = false;
  bool followCalls = false;
  bool narrowAccumulators = false;
  /// Nothing outside this op is read or changed. Null stands for the outermost
  /// op around the functions.
  Operation *scope = nullptr;
};

/// Why `options` make no sense, if they do not.
std::optional<Refusal> checkRetypeOptions(const RetypeOptions &options);

struct RetypeResult {
  /// The given functions, each once, and then those that `followCalls` added.
  SmallVector<Operation *> functions;
  /// What stopped the retyping. If it is set, the IR is as it was.
  std::optional<Report::Miss> failure;
};

/// Retypes `functions` in place, and converts at the calls to them. The
/// dialects arith, linalg, math, scf and tensor must be loaded.
RetypeResult retypeFunctionTensors(RewriterBase &rewriter,
                                   ArrayRef<Operation *> functions,
                                   const RetypeOptions &options,
                                   Report &report);

} // namespace mlir::scalpel

#endif // SCALPEL_RETYPE_RETYPE_H
