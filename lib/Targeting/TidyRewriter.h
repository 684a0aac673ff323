//===- TidyRewriter.h - Clearing up after one pattern -----------*- C++ -*-===//

#ifndef SCALPEL_LIB_TARGETING_TIDYREWRITER_H
#define SCALPEL_LIB_TARGETING_TIDYREWRITER_H

#include "scalpel/Support/OpList.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel::targeting {

/// Patterns count on their driver to erase the producers that they stop using.
/// This rewriter notes which those are, so that no other dead op is touched.
class TidyRewriter : public PatternRewriter {
public:
  using Erase = function_ref<void(RewriterBase &, Operation *)>;

  /// `erase`, unless it is null, stands in for `eraseOp`.
  TidyRewriter(MLIRContext *context, OpBuilder::Listener *listener,
               Erase erase);

  /// Call this before the patterns are tried at `root`.
  void begin(Operation *root);

  /// Erases the ops that lost their last user, or were created and never used,
  /// since the last call.
  void eraseLeftovers();

  /// A `vector.broadcast` that changes nothing is replaced by its source,
  /// whatever the pattern offers. Upstream's lowering counts on a folder to
  /// have done that, and gives wrong values otherwise.
  void replaceOp(Operation *op, ValueRange values) override;
  void replaceOp(Operation *op, Operation *newOp) override;
  void eraseOp(Operation *op) override;
  void startOpModification(Operation *op) override;
  using PatternRewriter::replaceAllUsesWith;
  void replaceAllUsesWith(Value from, Value to) override;
  using PatternRewriter::replaceUsesWithIf;
  void replaceUsesWithIf(Value from, Value to,
                         function_ref<bool(OpOperand &)> functor,
                         bool *allUsesReplaced) override;

private:
  struct Watcher : ForwardingListener {
    using ForwardingListener::ForwardingListener;

    void announceWithheld();
    void suspectProducers(ValueRange values);
    void spareIfNew(ValueRange replacements);

    void notifyOperationInserted(Operation *op, InsertPoint previous) override;
    void notifyOperationReplaced(Operation *op, Operation *newOp) override;
    void notifyOperationReplaced(Operation *op, ValueRange values) override;
    void notifyOperationErased(Operation *op) override;

    /// Ops that may have no users now.
    OpList suspects;
    DenseSet<Operation *> created;
    /// The outermost op of the payload.
    Operation *payload = nullptr;
    /// The ops that were built in a region outside the payload. A pattern may
    /// free those without notice, so they are announced only once it is done,
    /// if they are in one of the `holders`.
    DenseSet<Operation *> withheld;
    OpList holders;
  };

  Watcher watcher;
  Erase erase;
  bool replacingUses = false;
};

} // namespace mlir::scalpel::targeting

#endif // SCALPEL_LIB_TARGETING_TIDYREWRITER_H
