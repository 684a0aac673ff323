//===- Sensitivity.h - Arithmetic that stays wide ---------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_SENSITIVITY_H
#define SCALPEL_LIB_RETYPE_SENSITIVITY_H

#include "Cycles.h"

namespace mlir::scalpel::retype {

/// When narrowing: keeps the old type for the arithmetic that needs its range
/// or its precision because of what stands around it.
void protectSensitive(Graph &graph, const Cycles &cycles);

// FloatDigits.cpp: the rules for floats. The last returns whether it applied.
void narrowSentinelTests(Graph &graph);
void protectMagnifiedConstants(Graph &graph);
void protectPositions(Graph &graph);
bool protectLastSteps(Graph &graph);

// IntegerBits.cpp: the rules for integers.
void protectIntegerBits(Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_SENSITIVITY_H
