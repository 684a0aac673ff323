//===- OpTable.h - A small value for every op -------------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_OPTABLE_H
#define SCALPEL_SUPPORT_OPTABLE_H

#include "mlir/IR/Operation.h"

#include <array>

namespace mlir::scalpel {

/// Gives every op a `T`, which is `T()` until it is set. It never reads an op.
///
/// A hash table of 100,000 ops misses the cache on nearly every access. Here,
/// ops that are neighbours in memory, as those of a block tend to be, have
/// their values side by side.
template <typename T>
class OpTable {
public:
  T lookup(Operation *op) const {
    auto found = pageAt.find(getSlot(op) / kPageSize);
    return found == pageAt.end()
               ? T()
               : pages[found->second][getSlot(op) % kPageSize];
  }

  /// The reference lasts until the next call.
  T &operator[](Operation *op) {
    auto [entry, isNew] =
        pageAt.try_emplace(getSlot(op) / kPageSize, pages.size());
    if (isNew)
      pages.emplace_back();
    return pages[entry->second][getSlot(op) % kPageSize];
  }

  void clear() {
    pageAt.clear();
    pages.clear();
  }

private:
  static constexpr uintptr_t kPageSize = 32;

  /// Two ops that exist at the same time cannot overlap, so their slots differ.
  static uintptr_t getSlot(Operation *op) {
    return reinterpret_cast<uintptr_t>(op) / sizeof(Operation);
  }

  llvm::SmallDenseMap<uintptr_t, unsigned> pageAt;
  SmallVector<std::array<T, kPageSize>, 2> pages;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_OPTABLE_H
