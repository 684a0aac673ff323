//===- OpList.h - An ordered set of ops -------------------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_OPLIST_H
#define SCALPEL_SUPPORT_OPLIST_H

#include "mlir/IR/Operation.h"

namespace mlir::scalpel {

/// A set of ops in insertion order, with removal in constant time.
class OpList {
public:
  OpList() = default;
  explicit OpList(ArrayRef<Operation *> initial) { insertAll(initial); }

  bool contains(Operation *op) const { return positions.contains(op); }
  bool empty() const { return positions.empty(); }

  /// Returns whether `op` is new to the list.
  bool insert(Operation *op);
  void insertAll(ArrayRef<Operation *> more);
  /// Returns whether `op` was in the list.
  bool remove(Operation *op);

  /// Removes and returns the oldest op, or null if there is none.
  Operation *takeFirst();

  /// Removes and returns all ops.
  SmallVector<Operation *> takeAll();

  void clear();

private:
  SmallVector<Operation *> ops;
  llvm::SmallDenseMap<Operation *, size_t, 16> positions;
  size_t first = 0;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_OPLIST_H
