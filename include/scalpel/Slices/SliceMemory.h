//===- SliceMemory.h - What merging keeps between calls ---------*- C++ -*-===//

#ifndef SCALPEL_SLICES_SLICEMEMORY_H
#define SCALPEL_SLICES_SLICEMEMORY_H

#include "scalpel/Support/ReachableBlocks.h"

#include "mlir/IR/Value.h"

#include <mutex>
#include <optional>

namespace mlir::scalpel {

/// The facts that would take quadratic time to work out anew for each site. It
/// hears of no changes. Merging leaves the facts true, and after other changes
/// the price of an old one is a copy or a missed merge.
class SliceMemory {
public:
  /// It does not know which ops the writers of a tensor are, which costs
  /// merges. So it notes a tensor that has some only past `maxWrittenUses`.
  explicit SliceMemory(size_t maxWrittenUses = SIZE_MAX)
      : maxWrittenUses(maxWrittenUses) {}

  /// Whether a tensor with very many uses has writers, if that is known.
  std::optional<bool> isWritten(Value tensor);
  void noteWritten(Value tensor, size_t uses, bool isWritten);

  ReachableBlocks reachable;

private:
  size_t maxWrittenUses;
  /// A pattern can serve several threads.
  std::mutex mutex;
  /// With more than the value, since a new one can get an old one's address.
  DenseMap<std::tuple<Value, Type, Location>, bool> written;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SLICES_SLICEMEMORY_H
