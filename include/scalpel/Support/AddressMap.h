//===- AddressMap.h - A map that follows the order of the IR ----*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_ADDRESSMAP_H
#define SCALPEL_SUPPORT_ADDRESSMAP_H

#include "scalpel/Support/PagedTable.h"

#include <deque>

namespace mlir::scalpel {

/// Maps the address of a value or an attribute to a `T`, which is `T()` until
/// it is set. Unlike a hash table, it stays in the cache while its keys come in
/// the order in which they were allocated.
template <typename T>
class AddressMap {
public:
  struct Key {
    Key(const void *address, uint64_t group = 0)
        : address(address), group(group) {}

    const void *address;
    /// Any number that tells apart keys with one address.
    uint64_t group;
  };

  T lookup(Key key) const {
    unsigned number = find(key, newestAt.lookup(getSlot(key)));
    return number ? entries[number - 1].value : T();
  }

  T &operator[](Key key) {
    unsigned &newest = newestAt[getSlot(key)];
    if (unsigned number = find(key, newest))
      return entries[number - 1].value;
    entries.push_back({key, T(), newest});
    newest = entries.size();
    return entries.back().value;
  }

  void clear() {
    newestAt.clear();
    entries.clear();
  }

private:
  /// About the size of an op, which is room for at most eight values.
  static constexpr uintptr_t kBytesPerSlot = 128;
  /// Odd and large, so that groups lie far apart.
  static constexpr uint64_t kSlotsPerGroup = 0x9e3779b97f4a7c15;

  static uint64_t getSlot(Key key) {
    return reinterpret_cast<uintptr_t>(key.address) / kBytesPerSlot +
           key.group * kSlotsPerGroup;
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
  PagedTable<unsigned> newestAt;
  /// A vector would touch twice the memory as it grows, and a fresh page costs
  /// more than the look-ups that fill it.
  std::deque<Entry> entries;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_ADDRESSMAP_H
