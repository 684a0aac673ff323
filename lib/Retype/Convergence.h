//===- Convergence.h - Loops that run until an error is small ---*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_CONVERGENCE_H
#define SCALPEL_LIB_RETYPE_CONVERGENCE_H

#include "Retyping.h"

namespace mlir::scalpel::retype {

/// Has `retyping` leave alone each loop that might never reach its tolerance in
/// the new type, that tolerance, and those of `targets` that such a loop calls.
/// Returns the reasons.
SmallVector<Report::Miss, 0> exceptSolvers(Retyping &retyping,
                                           ArrayRef<Operation *> targets);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_CONVERGENCE_H
