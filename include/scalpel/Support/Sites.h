//===- Sites.h - Finding the sites in the targets ---------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_SITES_H
#define SCALPEL_SUPPORT_SITES_H

#include "scalpel/Support/OpList.h"

namespace mlir::scalpel {

/// Visits each op in `targets`, themselves included, once and before the ops
/// inside it, however the targets repeat or nest. `visit` can skip those.
void walkTargets(ArrayRef<Operation *> targets,
                 function_ref<WalkResult(Operation *, bool isTarget)> visit);

/// The sites that `targets` stand for, each once: a target that is a site is
/// itself, and any other target is the sites inside it, in program order.
OpList collectSites(ArrayRef<Operation *> targets,
                    function_ref<bool(Operation *)> isSite);

/// Hands `rewrite` the same sites one function at a time, so that it finds
/// their ops in the cache. No value is used in two groups. `rewrite` may change
/// and erase the ops that the sites' values lead to.
void forEachSiteGroup(ArrayRef<Operation *> targets,
                      function_ref<bool(Operation *)> isSite,
                      function_ref<void(ArrayRef<Operation *>)> rewrite);

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_SITES_H
