//===- PatternMemory.h - What a pattern keeps between roots -----*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_PATTERNMEMORY_H
#define SCALPEL_LIB_SLICES_PATTERNMEMORY_H

#include "scalpel/Support/ReachableBlocks.h"

#include "mlir/IR/Value.h"

#include <mutex>
#include <optional>

namespace mlir::scalpel::slices {

/// The facts that would take quadratic time to work out at each root. A pattern
/// hears of no changes, so these are facts that do no harm when out of date.
class PatternMemory {
public:
  /// Whether a tensor with very many uses has writers, if that is known. The
  /// price of an old answer is a copy or a missed merge.
  std::optional<bool> isWritten(Value tensor);
  void noteWritten(Value tensor, bool isWritten);

  ReachableBlocks reachable;

private:
  /// A pattern can serve several threads.
  std::mutex mutex;
  /// With more than the value, since a new one can get an old one's address.
  DenseMap<std::tuple<Value, Type, Location>, bool> written;
};

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_PATTERNMEMORY_H
