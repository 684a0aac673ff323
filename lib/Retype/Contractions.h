//===- Contractions.h - Matmuls and convolutions on integers ----*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_CONTRACTIONS_H
#define SCALPEL_LIB_RETYPE_CONTRACTIONS_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// Chooses the grids of the weights and the sum, once the other inputs have
/// theirs. `bound` is the largest magnitude that the sum starts from.
void planContraction(Graph &graph, Contraction &contraction,
                     std::optional<double> bound);

/// Makes a contraction whose operands are now integers compute on them.
void repairContraction(RewriterBase &rewriter, const Contraction &contraction);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_CONTRACTIONS_H
