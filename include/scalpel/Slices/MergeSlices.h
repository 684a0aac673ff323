//===- MergeSlices.h - Merging consecutive slices ---------------*- C++ -*-===//

#ifndef SCALPEL_SLICES_MERGESLICES_H
#define SCALPEL_SLICES_MERGESLICES_H

#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {
class SliceMemory;

/// Merges each extract_slice, insert_slice, parallel_insert_slice and subview
/// that `targets` stand for with the slices that feed it, and returns the
/// changed slices that still exist. The affine and arith dialects must be
/// loaded. To merge many sites of one function in a call for each, give all the
/// calls one `memory`.
SmallVector<Operation *> mergeConsecutiveSlices(RewriterBase &rewriter,
                                                ArrayRef<Operation *> targets,
                                                Report &report,
                                                SliceMemory *memory = nullptr);

/// The same rewrite as patterns on the tensor dialect's slices.
void populateMergeTensorSlicesPatterns(RewritePatternSet &patterns);

/// The same rewrite as a pattern on subviews.
void populateMergeSubViewsPatterns(RewritePatternSet &patterns);

} // namespace mlir::scalpel

#endif // SCALPEL_SLICES_MERGESLICES_H
