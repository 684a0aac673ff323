//===- Check.h - What --check and --time do ---------------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_CHECK_H
#define SCALPEL_TOOLS_SCALPELOPT_CHECK_H

#include "scalpel/Execution/Comparison.h"

#include <chrono>

namespace mlir::scalpel::opt {

struct CheckOptions {
  bool compare = false;
  bool time = false;
  Tolerance tolerance;
  RunOptions run;
};

/// One line on a terminal that says what a long run is doing.
class ProgressLine {
public:
  void update(StringRef activity);
  void clear();

private:
  std::chrono::steady_clock::time_point start =
      std::chrono::steady_clock::now();
  bool shown = false;
};

/// Runs the public functions before and after a rewrite.
class Check {
public:
  explicit Check(CheckOptions options) : options(std::move(options)) {}

  llvm::Error runBefore(Operation *payload);
  void runAfter(Operation *payload);

  /// Prints the table. Fails, with an error for each function at fault, unless
  /// all is well.
  LogicalResult report(raw_ostream &os) const;

  /// For a check of the passes beside a script. They may lower the payload
  /// beyond what can be run, so only a difference is an error.
  LogicalResult reportOnPasses() const;
  static void warnOfPasses(Location location, StringRef reason);

private:
  SmallVector<Comparison, 0> compareAll() const;

  /// Each is empty or has one run for each function.
  struct Observation {
    SmallVector<Run, 0> outputs;
    SmallVector<Run, 0> times;
  };
  Observation observe(Operation *payload);

  CheckOptions options;
  ProgressLine progress;
  std::optional<Experiment> experiment;
  Observation before, after;
  /// The functions that no run reaches, as they were before.
  DenseMap<Operation *, OperationFingerPrint> unreached;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_CHECK_H
