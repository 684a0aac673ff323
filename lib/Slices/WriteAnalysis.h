//===- WriteAnalysis.h - Where tensors are updated in place -----*- C++ -*-===//
//
// One-shot bufferization gives a slice the buffer of its container, and an op's
// result the buffer of its destination. It copies when a value is read after a
// write to its buffer, and it knows windows only well enough to see that an
// insert_slice matches an extract_slice. A merge moves reads and writes between
// buffers, so it has to know what else writes to them.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_SLICES_WRITEANALYSIS_H
#define SCALPEL_LIB_SLICES_WRITEANALYSIS_H

#include "Aliases.h"

#include "scalpel/Slices/SliceMemory.h"

#include "mlir/IR/Operation.h"

namespace mlir::scalpel::slices {

/// The ops that take a tensor, or a view of it, as their destination.
struct Writers {
  SmallVector<Operation *, 2> ops;
  /// There are more than `ops` lists.
  bool isPartial = false;

  bool empty() const { return ops.empty() && !isPartial; }
};

/// A stretch of execution, from one op to another, both included.
struct Period {
  Operation *from;
  /// Null: to the end.
  Operation *until;

  bool mayInclude(Operation *op) const;
};

class WriteAnalysis {
public:
  explicit WriteAnalysis(SliceMemory *memory) : memory(memory) {}

  Writers getWriters(Value value);

  /// Whether an op other than `allowed` may write to `value` during `period`.
  bool isWrittenDuring(Value value, Period period,
                       ArrayRef<Operation *> allowed);

  /// The same for every value whose buffer `value` may live in, down to the
  /// result of `last` if that is one of them.
  bool isOverwrittenDuring(Value value, Period period,
                           ArrayRef<Operation *> allowed,
                           Operation *last = nullptr);

  /// Whether the buffer of `value` is overwritten while its old contents are
  /// still needed. Bufferization then has copies to place, and how many it
  /// takes can change with any slice that comes or goes. The writes in `gone`
  /// do not count.
  bool needsCopy(Value value, ArrayRef<Operation *> gone = {});

  /// Whether a reshape or a choice is seen to share the buffer of `value`.
  bool isNearChoice(Value value);

  /// Whether both of the above hold.
  bool needsCopyNearChoice(Value value);

  /// Whether the operands of `op` are computed before it. In a graph region or
  /// an unreachable block they need not be, and slices can form a cycle.
  bool followsItsOperands(Operation *op);

  /// Must be told of each op that is erased while the analysis is in use.
  void forget(Operation *op);

  /// Drops what is remembered. After a merge that can only overstate writers.
  void reset();

private:
  std::optional<Writers> recall(Value value);
  void remember(Value value, const Writers &writers, size_t uses);

  /// What outlives this analysis, or null.
  SliceMemory *memory;
  /// Kept only for values with many uses, for which asking again is costly.
  DenseMap<Value, Writers> remembered;
  DenseSet<Operation *> liveWriters;
  /// The last value that needed no copy near a choice. Many reads in a row ask
  /// about the same one.
  Value lastHarmless;
  ReachableBlocks reachable;
  Block *lastOrderedBlock = nullptr;
};

/// The last op that needs the contents of `value`, or null if that is unknown.
Operation *findLastReader(Value value);

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_WRITEANALYSIS_H
