//===- ToleranceSearch.h - Retyping as much as accuracy allows --*- C++ -*-===//

#ifndef SCALPEL_PRECISION_TOLERANCESEARCH_H
#define SCALPEL_PRECISION_TOLERANCESEARCH_H

#include "scalpel/Execution/Comparison.h"
#include "scalpel/Precision/Calibrate.h"

namespace mlir::scalpel {

/// Marks an op that a search kept in the old type. Later searches keep it too.
inline constexpr StringLiteral kKeptAttrName = "scalpel.kept";

/// Retypes `functions`, except for the ops that have to stay in `from` for the
/// outputs to stay within `tolerance`, and returns those ops. `experiment` was
/// created from `root` and the functions to call: half of its samples guide the
/// search, and the other half confirm the result. The dialects that
/// `retypeFunctionTensors` needs must be loaded.
PrecisionResult retypeWithinTolerance(RewriterBase &rewriter, Operation *root,
                                      ArrayRef<func::FuncOp> functions,
                                      Experiment experiment, Type from, Type to,
                                      const Tolerance &tolerance,
                                      Report &report);

} // namespace mlir::scalpel

#endif // SCALPEL_PRECISION_TOLERANCESEARCH_H
