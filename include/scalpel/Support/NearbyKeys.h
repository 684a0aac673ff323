//===- NearbyKeys.h - Hash maps that follow the order of the IR -*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_NEARBYKEYS_H
#define SCALPEL_SUPPORT_NEARBYKEYS_H

#include "llvm/ADT/DenseMap.h"

namespace mlir::scalpel {

/// Hashes a value or attribute, paired with something that seldom changes, so
/// that neighbours in memory stay neighbours in the table. LLVM's hashes
/// scatter both, and on a large payload each look-up then misses the cache.
template <typename Handle, typename Group>
struct NearbyKeyInfo : llvm::DenseMapInfo<std::pair<Handle, Group>> {
  static unsigned getHashValue(const std::pair<Handle, Group> &key) {
    auto address = reinterpret_cast<uintptr_t>(key.first.getAsOpaquePointer());
    return (address >> 4) +
           llvm::DenseMapInfo<Group>::getHashValue(key.second) * 0x9E3779B1U;
  }
};

template <typename Handle, typename Group, typename Mapped>
using NearbyMap = llvm::DenseMap<std::pair<Handle, Group>, Mapped,
                                 NearbyKeyInfo<Handle, Group>>;

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_NEARBYKEYS_H
