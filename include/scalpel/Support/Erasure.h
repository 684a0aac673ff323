//===- Erasure.h - Erasing ops, and keeping track of that -------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_ERASURE_H
#define SCALPEL_SUPPORT_ERASURE_H

#include "scalpel/Support/OpList.h"
#include "scalpel/Support/ScopedListener.h"

namespace mlir::scalpel {

/// While it lives, takes each op that `rewriter` erases out of `lists`.
class ErasureGuard : public ScopedListener {
public:
  ErasureGuard(RewriterBase &rewriter, ArrayRef<OpList *> lists)
      : ScopedListener(rewriter), lists(lists) {}

  void notifyOperationErased(Operation *op) override;

private:
  SmallVector<OpList *, 3> lists;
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

#endif // SCALPEL_SUPPORT_ERASURE_H
