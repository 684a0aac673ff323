//===- Scope.h - Whether all callers are within reach -----------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_SCOPE_H
#define SCALPEL_LIB_RETYPE_SCOPE_H

#include "Retyping.h"
#include "scalpel/Support/CallIndex.h"

namespace mlir::scalpel::retype {

/// Sets `retyping.scope` and `retyping.calls`, for which it may fill `storage`.
/// Refuses to change a signature that has callers elsewhere.
std::optional<Report::Miss> settleScope(Retyping &retyping,
                                        ArrayRef<Operation *> functions,
                                        std::optional<CallIndex> &storage,
                                        Report &report);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_SCOPE_H
