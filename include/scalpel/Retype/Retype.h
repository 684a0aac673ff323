//===- Retype.h - Changing a function's element type ------------*- C++ -*-===//

#ifndef SCALPEL_RETYPE_RETYPE_H
#define SCALPEL_RETYPE_RETYPE_H

#include "scalpel/Retype/Quantization.h"
#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"

#include <optional>

namespace mlir::scalpel {

class CallIndex;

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
  /// Whether a message may suggest other options, by their names in a script.
  bool suggestsOptions = true;
  /// Nothing outside this op is read or changed. Null stands for the outermost
  /// op around the functions.
  Operation *scope = nullptr;
  /// An index that is up to date, whose root stands for `scope`. It saves each
  /// call a scan, and stays true if it listens to the rewriter.
  CallIndex *calls = nullptr;
  /// Whether to retype a loop that might then never reach its tolerance.
  bool narrowLoops = false;
};

/// Why `options` make no sense, if they do not.
std::optional<Refusal> checkRetypeOptions(const RetypeOptions &options);

struct RetypeResult {
  /// The given functions, each once, and then those that `followCalls` added.
  SmallVector<Operation *> functions;
  /// What stopped the retyping. If it is set, the IR is as it was.
  std::optional<Report::Miss> failure;
};

/// Loads the dialects whose ops retyping creates: arith, linalg, math, scf and
/// tensor.
void loadRetypeDialects(MLIRContext *context);

/// Retypes `functions` in place, and converts at the calls to them. Those
/// dialects must be loaded.
RetypeResult retypeFunctionTensors(RewriterBase &rewriter,
                                   ArrayRef<Operation *> functions,
                                   const RetypeOptions &options,
                                   Report &report);

} // namespace mlir::scalpel

#endif // SCALPEL_RETYPE_RETYPE_H
