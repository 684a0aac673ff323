//===- RankCasts.h - Repairing reshapes written as casts --------*- C++ -*-===//

#ifndef SCALPEL_CASTS_RANKCASTS_H
#define SCALPEL_CASTS_RANKCASTS_H

#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {

/// Replaces each pair of casts that changes a memref's shape by way of an
/// unranked type with a collapse_shape, an expand_shape or both.
///
/// Either cast of a pair names it as a target, and any other op stands for the
/// pairs inside it. Returns the new reshapes. If a pair has no such view, it
/// reports each such pair as a miss, changes nothing and fails.
FailureOr<SmallVector<Operation *>>
repairRankCasts(RewriterBase &rewriter, ArrayRef<Operation *> targets,
                Report &report);

} // namespace mlir::scalpel

#endif // SCALPEL_CASTS_RANKCASTS_H
