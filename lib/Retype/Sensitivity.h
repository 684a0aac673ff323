//===- Sensitivity.h - Arithmetic that stays wide ---------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_SENSITIVITY_H
#define SCALPEL_LIB_RETYPE_SENSITIVITY_H

#include "Cycles.h"

namespace mlir::scalpel::retype {

/// When narrowing: keeps the old type for the arithmetic that needs its range
/// or its precision because of what stands around it.
void protectSensitive(Graph &graph, const Cycles &cycles);

// The rules among those that serve one kind of number.
void protectPositions(Graph &graph);
/// Returns whether the graph has such steps.
bool protectLastSteps(Graph &graph);
void protectIntegerBits(Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_SENSITIVITY_H
