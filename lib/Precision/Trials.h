//===- Trials.h - Trying a retyping on a copy -------------------*- C++ -*-===//
//
// Each trial retypes the child process's copy, so the payload does not change,
// and trials leave no weights behind in its context.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_PRECISION_TRIALS_H
#define SCALPEL_LIB_PRECISION_TRIALS_H

#include "scalpel/Execution/Comparison.h"
#include "scalpel/Retype/Retype.h"

#include "llvm/ADT/BitVector.h"

namespace mlir::scalpel::precision {

/// Samples, and what the functions gave for them before any change.
struct Reference {
  Experiment experiment;
  SmallVector<Run, 0> runs;
};

struct Trial {
  std::optional<Fault> failure;
  double largestError;
};

Trial judge(ArrayRef<Run> before, ArrayRef<Run> after,
            const Tolerance &tolerance);

/// Retypes functions with some of their ops kept, and measures the error. A set
/// of kept ops is a bit for each candidate.
class Trials {
public:
  Trials(Operation *root, ArrayRef<func::FuncOp> functions,
         const RetypeOptions &options);

  /// The ops that may be kept, in program order.
  ArrayRef<Operation *> getCandidates() const { return candidates; }
  unsigned getCount() const { return count; }

  Trial run(const BitVector &kept, const Reference &reference,
            const Tolerance &tolerance);

private:
  llvm::Error retypeCopy(ModuleOp copy, const BitVector &kept) const;

  Operation *root;
  RetypeOptions options;
  SmallVector<Operation *> candidates;
  /// Where the candidates of each function start, by its name.
  DenseMap<StringRef, size_t> firstCandidates;
  unsigned count = 0;
};

} // namespace mlir::scalpel::precision

#endif // SCALPEL_LIB_PRECISION_TRIALS_H
