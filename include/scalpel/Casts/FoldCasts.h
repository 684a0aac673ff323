//===- FoldCasts.h - Folding memref casts into views ------------*- C++ -*-===//

#ifndef SCALPEL_CASTS_FOLDCASTS_H
#define SCALPEL_CASTS_FOLDCASTS_H

#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {

/// Folds each `memref.cast` that only forgets static sizes, strides or an
/// offset into the expand_shape, collapse_shape, subview or transpose that uses
/// it, and on into the views of that view. Views are updated in place, and
/// users that need an old type get a cast to it.
///
/// A target that is a view is a site, a cast stands for its views, and any
/// other op for the sites inside it. Returns the changed views.
SmallVector<Operation *> foldCastsIntoViews(RewriterBase &rewriter,
                                            ArrayRef<Operation *> targets,
                                            Report &report);

/// The same fold, as patterns whose roots are the views.
void populateFoldCastsIntoViewsPatterns(RewritePatternSet &patterns);

} // namespace mlir::scalpel

#endif // SCALPEL_CASTS_FOLDCASTS_H
