//===- Sensitivity.h - Arithmetic that stays wide ---------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_SENSITIVITY_H
#define SCALPEL_LIB_RETYPE_SENSITIVITY_H

#include "Cycles.h"

#include "llvm/ADT/BitVector.h"

namespace mlir::scalpel::retype {

/// When narrowing: keeps the old type for the arithmetic that needs its range
/// or its precision because of what stands around it.
void protectSensitive(Graph &graph);

// Sums.cpp: an addition or a product that feeds itself is a reduction, and so
// is a long chain of additions. No signature may round it on the way.
void protectLoopSums(Graph &graph, const Cycles &cycles);
void protectUnrolledSums(Graph &graph);

// FloatDigits.cpp: the rules for floats. The last returns whether it applied.
void protectMagnifiedConstants(Graph &graph);
void protectThresholds(Graph &graph, const BitVector &large);
void protectPositions(Graph &graph);
bool protectLastSteps(Graph &graph);

// IntegerBits.cpp: the rules for integers.
void protectIntegerBits(Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_SENSITIVITY_H
