//===- Calibrate.h - Recording the ranges of float tensors ------*- C++ -*-===//

#ifndef SCALPEL_PRECISION_CALIBRATE_H
#define SCALPEL_PRECISION_CALIBRATE_H

#include "scalpel/Execution/Experiment.h"
#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {

struct PrecisionResult {
  SmallVector<Operation *> ops = {};
  /// What stopped the change. If it is set, the IR is as it was.
  std::optional<Fault> fault = std::nullopt;
};

/// Runs `experiment`, which was created from `root` and `functions`, and
/// records the range of each float tensor in those functions and their callees.
/// Returns the functions and then the callees.
PrecisionResult calibrateRanges(RewriterBase &rewriter, Operation *root,
                                ArrayRef<func::FuncOp> functions,
                                const Experiment &experiment, Report &report);

} // namespace mlir::scalpel

#endif // SCALPEL_PRECISION_CALIBRATE_H
