//===- OpList.h - An ordered set of ops -------------------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_OPLIST_H
#define SCALPEL_SUPPORT_OPLIST_H

#include "scalpel/Support/OpTable.h"

namespace mlir::scalpel {

/// A set of ops in insertion order, with removal in constant time.
class OpList {
public:
  OpList() = default;
  explicit OpList(ArrayRef<Operation *> initial) { insertAll(initial); }

  bool contains(Operation *op) const {
    unsigned number = numbers.lookup(op);
    return number != 0 && ops[number - 1] == op;
  }
  size_t size() const { return count; }
  bool empty() const { return count == 0; }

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
  /// Null where an op was removed.
  SmallVector<Operation *> ops;
  /// Where each op was last put in `ops`, counting from 1.
  OpTable<unsigned> numbers;
  size_t first = 0, count = 0;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_OPLIST_H
