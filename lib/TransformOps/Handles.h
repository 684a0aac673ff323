//===- Handles.h - Keeping a script's handles true --------------*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_HANDLES_H
#define SCALPEL_LIB_TRANSFORMOPS_HANDLES_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

#include <memory>

namespace mlir::scalpel {
class Graveyard;

/// The rewriter for ops that change the payload. It stands in for the
/// interpreter's, which scans a whole handle for each op that changes, and
/// fails when an op in a handle is replaced by one of another kind.
///
/// Handles are updated once, on destruction, so do not read them after the
/// first change. An op that is replaced by an op of the same name, looking
/// through a cast or a reshape, gives that op its place in each handle that
/// lacks it; any other op that is replaced or erased leaves its handles. A
/// value gives its place to its replacement.
class HandleKeepingRewriter : public PatternRewriter {
public:
  HandleKeepingRewriter(MLIRContext *context, transform::TransformState &state);
  ~HandleKeepingRewriter() override;

  /// Gives the place of `argument`, which is about to be erased, to
  /// `replacement`, or to nothing if that is null. Listeners hear of erased ops
  /// and blocks, but not of erased arguments.
  void notifyArgumentErased(BlockArgument argument, Value replacement);

  void eraseOp(Operation *op) override;

  /// Whether the script is in a `foreach` or a `foreach_match`.
  bool isInLoop() const { return graveyard != nullptr; }

  /// Where any rewriter has to put the ops that it erases in such a loop.
  Graveyard *getGraveyard() const { return graveyard; }

private:
  Graveyard *graveyard;
  class Tracker;
  std::unique_ptr<Tracker> tracker;
};

/// The extension `T` of `state`, which the first call adds.
template <typename T>
T &getOrAddExtension(transform::TransformState &state) {
  T *extension = state.getExtension<T>();
  return extension ? *extension : state.addExtension<T>();
}

/// Makes `ops` the result of `transformOp`, unless nothing could notice them.
/// Even a handle without uses is scanned for each of its ops that an upstream
/// op goes on to replace, which is quadratic.
void setResultOps(transform::TransformResults &results, Operation *transformOp,
                  ArrayRef<Operation *> ops);

/// Empties every handle to an op or value strictly inside `root`, and makes a
/// later use of it an error that points at `culprit` and gives `reason`. Call
/// it before those ops are destroyed.
void invalidateHandlesInside(transform::TransformState &state, Operation *root,
                             Location culprit, StringRef reason);

/// How many ops or values each handle holds.
using HandleSizes = DenseMap<Value, size_t>;
HandleSizes getHandleSizes(transform::TransformState &state);

/// Makes a later use of each handle that holds fewer entities than it did in
/// `sizes` an error, as `invalidateHandlesInside` does.
void invalidateShrunkHandles(transform::TransformState &state,
                             const HandleSizes &sizes, Location culprit,
                             StringRef reason);

/// A region of the script that the interpreter is in.
struct ScriptFrame {
  /// The op that is running there.
  Operation *op;
  /// Whether an earlier `markScriptFrames` saw this very run of the region.
  bool wasMarked;
};

/// Returns the interpreter's stack, outermost first, and marks its frames.
SmallVector<ScriptFrame> markScriptFrames(transform::TransformState &state);

/// The ops of that stack. An entry may be null.
SmallVector<Operation *> getRunningOps(transform::TransformState &state);

/// Takes `op` out of its block, but so that a walk that is about to visit it
/// goes on from there.
void unlinkForWalk(Operation *op);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_HANDLES_H
