//===- PatternDriver.h - Applying patterns at chosen ops --------*- C++ -*-===//

#ifndef SCALPEL_TARGETING_PATTERNDRIVER_H
#define SCALPEL_TARGETING_PATTERNDRIVER_H

#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::scalpel {

struct PatternDriverOptions {
  /// Whether the ops inside the targets are roots too.
  bool nested = false;
  /// The most rewrites that may follow from one root.
  uint64_t maxRewrites = 100000;
  /// The reason why an op must not be a root, if there is one.
  function_ref<std::optional<Refusal>(Operation *)> protect = nullptr;
  /// Stands in for `RewriterBase::eraseOp`, and has to notify as that does.
  function_ref<void(RewriterBase &, Operation *)> erase = nullptr;
};

struct PatternDriverResult {
  /// The rewritten roots and the created ops that still exist.
  SmallVector<Operation *> changed;
  /// Set if the driver stopped at `maxRewrites`: the root where that happened,
  /// and the patterns that were still applying.
  std::optional<Report::Miss> overrun;
};

/// Tries `patterns` with `targets` as roots, and then with the ops that the
/// rewrites create, until none applies. It runs no folder, and
/// of the ops that the patterns leave, it erases only
/// those that a rewrite left without users. `listener`, which may be null,
/// hears of every change.
PatternDriverResult applyPatternsAt(ArrayRef<Operation *> targets,
                                    const FrozenRewritePatternSet &patterns,
                                    OpBuilder::Listener *listener,
                                    Report &report,
                                    const PatternDriverOptions &options = {});

} // namespace mlir::scalpel

#endif // SCALPEL_TARGETING_PATTERNDRIVER_H
