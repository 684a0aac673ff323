//===- PatternMemory.h - What a pattern keeps between roots -----*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_PATTERNMEMORY_H
#define SCALPEL_LIB_SLICES_PATTERNMEMORY_H

#include "mlir/IR/Dominance.h"

#include <mutex>
#include <optional>

namespace mlir::scalpel::slices {

/// The facts that would take quadratic time to work out at each root. A pattern
/// hears of no changes, so these are facts that do no harm when out of date.
/// The keys have locations, since new IR can get the address of old IR.
class PatternMemory {
public:
  /// Whether a tensor with very many uses has writers, if that is known. The
  /// price of an old answer is a copy or a missed merge.
  std::optional<bool> isWritten(Value tensor);
  void noteWritten(Value tensor, bool isWritten);

  /// Whether `block` is reachable, or once was. Either way its ops were in an
  /// order that allows no cycle.
  bool wasReachable(Block *block, DominanceInfo &dominance);

private:
  /// A pattern can serve several threads.
  std::mutex mutex;
  DenseMap<std::tuple<Value, Type, Location>, bool> written;
  DenseSet<std::pair<Block *, Location>> reachable;
};

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_PATTERNMEMORY_H
