//===- Comparison.h - Whether two runs agree --------------------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_COMPARISON_H
#define SCALPEL_EXECUTION_COMPARISON_H

#include "scalpel/Execution/Experiment.h"

namespace mlir::scalpel {

/// An element may be off by `atol + rtol * m`, where `m` is the largest finite
/// magnitude of that output in any sample of the first run. `rtol` does not
/// apply to whole numbers. NaN agrees only with NaN, and an infinity only with
/// itself.
struct Tolerance {
  double rtol = 0;
  double atol = 0;
  /// Makes `m` the magnitude of the element itself.
  bool perElement = false;
};

enum class Verdict {
  /// Exactly, or within the tolerance.
  Same,
  Different,
  CouldNotRun,
  /// The function returns, writes and prints nothing. This is no pass.
  NothingToCompare,
  /// An output is all NaN, so it would have agreed with almost any rewrite.
  Inconclusive,
};

struct Comparison {
  Verdict verdict;
  /// Unless the verdict is `Same`: a sentence that names the function, and the
  /// place that it is about.
  std::string message;
  Location location;
  /// The largest absolute difference. Infinite if a NaN or a shape differs,
  /// or if there is nothing to take it from because a run failed.
  double largestError = 0;
  /// The largest difference as a fraction of the largest magnitude in its
  /// output: the least `rtol` that would do.
  double relativeError = 0;
};

Comparison compare(const Run &before, const Run &after,
                   const Tolerance &tolerance);

/// One for each function.
SmallVector<Comparison, 0> compare(ArrayRef<Run> before, ArrayRef<Run> after,
                                   const Tolerance &tolerance);

/// The first function that differs, could not be run or is inconclusive. If
/// none was compared, that is a failure too. There is at least one comparison.
std::optional<Fault> findFailure(ArrayRef<Comparison> comparisons);

double getLargestError(ArrayRef<Comparison> comparisons);

/// Whether there are comparisons, and no failure among them.
bool allPassed(ArrayRef<Comparison> comparisons);

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_COMPARISON_H
