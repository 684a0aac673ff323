//===- SiteRewrite.h - What the site-rewriting ops share --------*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_SITEREWRITE_H
#define SCALPEL_LIB_TRANSFORMOPS_SITEREWRITE_H

#include "Handles.h"

#include "scalpel/Support/Report.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace mlir::scalpel {

/// Rewrites the sites in the targets, and returns the changed ops that still
/// exist.
using SiteRewrite = function_ref<SmallVector<Operation *>(
    HandleKeepingRewriter &, ArrayRef<Operation *> targets, Report &)>;

/// The name of `transformOp` as its remarks give it.
StringRef getRemarkName(Operation *transformOp);

/// A silenceable failure of `transformOp`, with a note at each of the first
/// misses in `report`.
DiagnosedSilenceableFailure failWithMisses(Operation *transformOp,
                                           const Twine &message,
                                           const Report &report);

/// The body of `apply` for an op whose first operand holds its targets and
/// whose result holds what changed. With `requireChange`, it fails silenceably
/// if `rewrite` changes nothing.
DiagnosedSilenceableFailure
applySiteRewrite(Operation *transformOp, bool requireChange,
                 transform::TransformResults &results,
                 transform::TransformState &state, SiteRewrite rewrite);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_SITEREWRITE_H
