//===- Sentinels.h - Comparing floats with constants ------------*- C++ -*-===//
//
// A value that was rounded still equals a constant only if that is rounded too,
// and one that was not only if the constant is not. So a comparison with a
// sentinel takes the type of its operand, not that of its body.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_RETYPE_SENTINELS_H
#define SCALPEL_LIB_RETYPE_SENTINELS_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// Finds those comparisons, and frees them of their bodies. Keeps the old type
/// for a threshold that would round to a whole number, as 0.9995 does in bf16.
void findSentinelTests(Graph &graph);

/// Narrows those whose operand may be rounded, even if it may also be `wide`.
void narrowMixedTests(Graph &graph, const BitVector &wide);

/// Once all else has its type: keeps the old one for those that read no rounded
/// value.
void settleSentinelTests(Graph &graph);

/// Rounds the constants of the comparisons that cannot be narrow, as their
/// operands are: `extf(x) == -9999.0 : f64`, and those on a quantized `x`.
void roundSentinels(RewriterBase &rewriter, Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_SENTINELS_H
