//===- Propagate.h - Putting constants into functions -----------*- C++ -*-===//

#ifndef SCALPEL_CONSTANTS_PROPAGATE_H
#define SCALPEL_CONSTANTS_PROPAGATE_H

#include "scalpel/Support/CallIndex.h"
#include "scalpel/Support/Report.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::scalpel {

struct PropagateOptions {
  /// Take it that every caller is inside the root.
  bool closedWorld = false;
  /// Give each distinct set of constants its own copy of a function.
  bool specialize = false;
  /// The most sets of constants that one function is specialized for.
  uint64_t maxClones = 16;
  /// Hears of each argument just before it is erased, which a rewriter's
  /// listener does not. The replacement is null if the argument had no uses.
  function_ref<void(BlockArgument, Value replacement)> onArgumentErased;
  /// An index of the root that is up to date, to save building one. It hears of
  /// the changes.
  CallIndex *calls = nullptr;
  /// Whether the caller is iterating over an argument, which then stays.
  function_ref<bool(BlockArgument)> isInUse = nullptr;
};

/// Replaces the constant arguments and call results of `functions`, which are
/// distinct and inside `root`, by constant ops, and takes those arguments out
/// of the signatures that nothing outside `root` can see. Returns the functions
/// that changed, clones included.
SmallVector<Operation *>
propagateCallConstants(RewriterBase &rewriter, Operation *root,
                       ArrayRef<FunctionOpInterface> functions,
                       const PropagateOptions &options, Report &report);

} // namespace mlir::scalpel

#endif // SCALPEL_CONSTANTS_PROPAGATE_H
