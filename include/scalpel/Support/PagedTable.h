//===- PagedTable.h - A sparse array that keeps neighbours near -*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_PAGEDTABLE_H
#define SCALPEL_SUPPORT_PAGEDTABLE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <array>

namespace mlir::scalpel {

/// Gives every slot a `T`, which is `T()` until it is set.
///
/// A hash table of 100,000 ops misses the cache on nearly every access. Here,
/// slots with close numbers have their values side by side. So number them by
/// address, and a pass in program order reads the table in order too. A slot
/// with no neighbours takes a page of 32 for itself.
template <typename T>
class PagedTable {
public:
  T lookup(uint64_t slot) const {
    auto found = pageAt.find(slot / kPageSize);
    return found == pageAt.end() ? T() : pages[found->second][slot % kPageSize];
  }

  /// The next call of this operator may invalidate the reference.
  T &operator[](uint64_t slot) {
    auto [entry, isNew] = pageAt.try_emplace(slot / kPageSize, pages.size());
    if (isNew)
      pages.emplace_back();
    return pages[entry->second][slot % kPageSize];
  }

  void clear() {
    pageAt.clear();
    pages.clear();
  }

private:
  static constexpr uint64_t kPageSize = 32;

  /// Keeps each run of eight pages in adjacent buckets.
  struct PageInfo : llvm::DenseMapInfo<uint64_t> {
    static unsigned getHashValue(uint64_t page) {
      return DenseMapInfo::getHashValue(page / 8) * 8 + page % 8;
    }
  };

  llvm::SmallDenseMap<uint64_t, unsigned, 4, PageInfo> pageAt;
  llvm::SmallVector<std::array<T, kPageSize>, 2> pages;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_PAGEDTABLE_H
