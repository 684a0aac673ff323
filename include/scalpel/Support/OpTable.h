//===- OpTable.h - A small value for every op -------------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_OPTABLE_H
#define SCALPEL_SUPPORT_OPTABLE_H

#include "scalpel/Support/PagedTable.h"

#include "mlir/IR/Operation.h"

namespace mlir::scalpel {

/// Gives every op a `T`, which is `T()` until it is set. It never reads an op.
template <typename T>
class OpTable {
public:
  T lookup(Operation *op) const { return table.lookup(getSlot(op)); }

  /// The next call of this operator may invalidate the reference.
  T &operator[](Operation *op) { return table[getSlot(op)]; }

  void clear() { table.clear(); }

private:
  /// Two ops that exist at the same time cannot overlap, so their slots differ.
  static uint64_t getSlot(Operation *op) {
    return reinterpret_cast<uintptr_t>(op) / sizeof(Operation);
  }

  PagedTable<T> table;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_OPTABLE_H
