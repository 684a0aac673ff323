//===- Convergence.h - Loops that run until an error is small ---*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_CONVERGENCE_H
#define SCALPEL_LIB_RETYPE_CONVERGENCE_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// Finds the loops that might never reach their tolerance in the new type. Adds
/// them to `retyping.solvers` and `retyping.except`, and to the latter also
/// those of `targets` that they call. Returns the reasons.
SmallVector<Report::Miss, 0> exceptSolvers(Retyping &retyping,
                                           ArrayRef<Operation *> targets);

/// Gives the old type to the arithmetic that leads up to those loops, whose
/// results may have to agree with each other, and to the lone numbers that a
/// tolerance may come from, since it may round to zero.
void protectSolverInputs(Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_CONVERGENCE_H
