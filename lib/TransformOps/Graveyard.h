//===- Graveyard.h - Erased ops that a loop may still visit -----*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_GRAVEYARD_H
#define SCALPEL_LIB_TRANSFORMOPS_GRAVEYARD_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {

/// `transform.foreach` copies its ops before the first turn, and
/// `transform.foreach_match` holds the op after the one that it matched.
/// Neither hears that one of them is erased. So inside such a loop, an erased
/// op leaves the payload but stays in memory, here, until the script ends.
class Graveyard : public transform::TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Graveyard)
  explicit Graveyard(transform::TransformState &state) : Extension(state) {}
  ~Graveyard() override;

  /// The graveyard of `state` if the script is in such a loop, or else null.
  static Graveyard *getIfNeeded(transform::TransformState &state);

  /// Does what `rewriter.eraseOp(op)` does, as far as the payload and the
  /// listener can tell.
  void bury(RewriterBase &rewriter, Operation *op);

  /// Whether `op` or an op around it is buried.
  bool holds(Operation *op) const;

private:
  /// Holds the buried ops. Its arguments stand in for their operands.
  Block plot;
  /// Those that a walk has to get past, which can be in no block.
  DenseSet<Operation *> unlinked;
  bool isInWalk = false;
};

/// The ops or values of `handle`, without those that an earlier turn erased.
SmallVector<Operation *> getLiveOps(transform::TransformState &state,
                                    Value handle);
SmallVector<Value> getLiveValues(transform::TransformState &state,
                                 Value handle);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_GRAVEYARD_H
