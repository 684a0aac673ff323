//===- Specialize.h - A copy for each set of constants ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_SPECIALIZE_H
#define SCALPEL_LIB_CONSTANTS_SPECIALIZE_H

#include "scalpel/Constants/ConstantAnalysis.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::scalpel::constants {

/// Clones functions, and points calls at the clones, so that the calls of each
/// copy agree on their constants. It changes no signature and no value.
class Specializer {
public:
  Specializer(RewriterBase &rewriter, uint64_t maxClones, Report &report)
      : rewriter(rewriter), maxClones(maxClones), report(report) {}

  /// Specializes `functions`, and adds the clones to them and to `changed`.
  /// Returns whether it changed the IR. If so,
  /// `analysis` is stale, and a new one may find more constants to run on.
  bool run(ConstantAnalysis &analysis,
           SmallVectorImpl<FunctionOpInterface> &functions,
           DenseSet<Operation *> &changed);

private:
  class Round;

  RewriterBase &rewriter;
  uint64_t maxClones;
  Report &report;
  bool isDone = false;
  /// The function that each clone descends from, and how many each has.
  DenseMap<Operation *, Operation *> ancestors;
  DenseMap<Operation *, unsigned> cloneCounts;
  /// How often each call has been given another callee.
  DenseMap<Operation *, unsigned> redirectCounts;
  /// Functions with one source were copied by this object, and so have the same
  /// body. Older clones may have been rewritten since.
  DenseMap<Operation *, Operation *> sources;
};

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_SPECIALIZE_H
