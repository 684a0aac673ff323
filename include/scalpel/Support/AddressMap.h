//===- AddressMap.h - A map that follows the order of the IR ----*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_ADDRESSMAP_H
#define SCALPEL_SUPPORT_ADDRESSMAP_H

#include "scalpel/Support/PagedTable.h"

namespace mlir::scalpel {

/// Maps the address of a value or an attribute, in any number of groups, to a
/// `T`, which is `T()` until it is set. Unlike a hash table, it stays in the
/// cache while its keys come in the order in which they were allocated.
template <typename T>
class AddressMap {
public:
  struct Key {
    const void *address;
    uint64_t group = 0;
  };

  T lookup(Key key) const {
    unsigned number = find(key, last.lookup(getSlot(key)));
    return number ? entries[number - 1].value : T();
  }

  /// The reference lasts until the next call.
  T &operator[](Key key) {
    unsigned &start = last[getSlot(key)];
    if (unsigned number = find(key, start))
      return entries[number - 1].value;
    entries.push_back({key, T(), start});
    start = entries.size();
    return entries.back().value;
  }

  void clear() {
    last.clear();
    entries.clear();
  }

private:
  /// A slot is about as long as an op, and has room for at most eight values.
  /// The factor is odd and large, so groups lie far apart.
  static uint64_t getSlot(Key key) {
    return reinterpret_cast<uintptr_t>(key.address) / 128 +
           key.group * 0x9e3779b97f4a7c15;
  }

  unsigned find(Key key, unsigned number) const {
    for (; number; number = entries[number - 1].previous)
      if (Key other = entries[number - 1].key;
          other.address == key.address && other.group == key.group)
        break;
    return number;
  }

  struct Entry {
    Key key;
    T value;
    /// The entry before it in the same slot.
    unsigned previous;
  };

  /// The newest entry of each slot. Entries count from 1.
  PagedTable<unsigned> last;
  llvm::SmallVector<Entry, 0> entries;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_ADDRESSMAP_H
