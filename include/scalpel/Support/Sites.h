//===- Sites.h - Finding sites and following them ---------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_SITES_H
#define SCALPEL_SUPPORT_SITES_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {

/// A set of ops in insertion order, with removal in constant time.
class OpList {
public:
  OpList() = default;
  explicit OpList(ArrayRef<Operation *> initial) { insertAll(initial); }

  bool contains(Operation *op) const { return positions.contains(op); }
  bool empty() const { return positions.empty(); }

  /// Returns whether `op` is new to the list.
  bool insert(Operation *op);
  void insertAll(ArrayRef<Operation *> more);
  /// Returns whether `op` was in the list.
  bool remove(Operation *op);

  /// Removes and returns the oldest op, or null if there is none.
  Operation *takeFirst();

  /// Removes and returns all ops.
  SmallVector<Operation *> takeAll();

  void clear();

private:
  SmallVector<Operation *> ops;
  llvm::SmallDenseMap<Operation *, size_t, 16> positions;
  size_t first = 0;
};

/// Visits each op in `targets`, themselves included, once and before the ops
/// inside it, however the targets repeat or nest. `visit` can skip those.
void walkTargets(ArrayRef<Operation *> targets,
                 function_ref<WalkResult(Operation *, bool isTarget)> visit);

/// The sites that `targets` stand for, each once: a target that is a site is
/// itself, and any other target is the sites inside it, in program order.
OpList collectSites(ArrayRef<Operation *> targets,
                    function_ref<bool(Operation *)> isSite);

/// Hands `rewrite` the same sites one function at a time, so that it finds
/// their ops in the cache. No value is used in two groups. `rewrite` may change
/// and erase the ops that the sites' values lead to.
void forEachSiteGroup(ArrayRef<Operation *> targets,
                      function_ref<bool(Operation *)> isSite,
                      function_ref<void(ArrayRef<Operation *>)> rewrite);

/// While it lives, takes each op that `rewriter` erases out of `lists`. The
/// rewriter's own listener still hears of every change.
class ErasureGuard : public RewriterBase::ForwardingListener {
public:
  ErasureGuard(RewriterBase &rewriter, ArrayRef<OpList *> lists);
  ErasureGuard(const ErasureGuard &) = delete;
  ~ErasureGuard() override;

  void notifyOperationErased(Operation *op) override;

private:
  RewriterBase &rewriter;
  OpBuilder::Listener *previous;
  SmallVector<OpList *, 2> lists;
};

/// Erases the ops that define `values` if they have no users and no effects,
/// and then the producers that this leaves without users. Pass the values that
/// a rewrite has just stopped using. `release` sees each producer first, may
/// free it of its last users, and lists the values that this stopped using. It
/// returns true if it knows that the op has no effects, which is slow to ask.
void eraseUnusedProducers(
    RewriterBase &rewriter, ValueRange values,
    function_ref<bool(Operation *, SmallVectorImpl<Value> &)> release = {});

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_SITES_H
