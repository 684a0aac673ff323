//===- Prefetcher.h - Fetching ops before they are read ---------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_PREFETCHER_H
#define SCALPEL_SUPPORT_PREFETCHER_H

#include "mlir/IR/Operation.h"

namespace mlir::scalpel {

/// Loads the memory ahead of a pass that visits ops in program order.
///
/// On a payload larger than the cache, such a pass waits for memory at each
/// step, since it learns each address from the op before. But ops, blocks and
/// arguments mostly lie in the order in which they were parsed or cloned. A
/// wrong guess changes nothing, and a right one makes a walk several times
/// faster.
class Prefetcher {
public:
  /// Call one of these for each op or value that the pass reaches.
  void reach(Operation *op) { reachAddress(op); }
  void reachValue(Value value) { reachAddress(value.getAsOpaquePointer()); }

private:
  static constexpr uintptr_t kDistance = 4096, kLineSize = 64;

  void reachAddress(const void *address) {
    uintptr_t goal = reinterpret_cast<uintptr_t>(address) + kDistance;
    // A pass that jumps starts afresh. But an op lies behind its regions, so a
    // walk often steps back a little.
    if (goal > next + kDistance || next > goal + kDistance)
      next = goal;
    for (; next < goal; next += kLineSize)
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      LLVM_PREFETCH(reinterpret_cast<void *>(next), /*rw=*/0, /*locality=*/2);
  }

  /// Where the memory ends that has been asked for.
  uintptr_t next = 0;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_PREFETCHER_H
