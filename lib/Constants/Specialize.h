//===- Specialize.h - A copy for each set of constants ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_SPECIALIZE_H
#define SCALPEL_LIB_CONSTANTS_SPECIALIZE_H

#include "scalpel/Constants/ConstantAnalysis.h"
#include "scalpel/Constants/Propagate.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::scalpel::constants {

struct Specialization {
  /// Of the IR as it is now.
  std::unique_ptr<ConstantAnalysis> analysis;
  /// The functions that too many sets of constants kept from being cloned.
  SmallVector<FunctionOpInterface> blocked;
};

/// Clones `functions`, and points calls at the clones, so that the calls of
/// each copy agree on their constants. It changes no signature and no value.
/// Appends the clones to `functions`. Each analysis that `analyze` makes has to
/// use the same index.
Specialization specialize(
    RewriterBase &rewriter, SmallVectorImpl<FunctionOpInterface> &functions,
    const PropagateOptions &options,
    function_ref<std::unique_ptr<ConstantAnalysis>()> analyze, Report &report);

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_SPECIALIZE_H
