//===- Conflicts.cpp - Where bufferization has to copy already ------------===//

#include "Slice.h"
#include "WriteAnalysis.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// How many views and updates away to look for values that share a buffer.
static constexpr int kRadius = 5;

/// Past this many of their uses, or results of one user, the answer is the
/// cautious one.
static constexpr size_t kMaxUses = 256, kMaxResults = 1024;

namespace {
/// What happens to one buffer.
struct Accesses {
  SmallVector<OpOperand *, 16> uses;
  SmallVector<Operation *, 8> writes;
  bool hasChoice = false;
};
} // namespace

/// The accesses to the values near `start` that share its buffer, unless there
/// are too many.
static std::optional<Accesses> collectAccesses(Value start,
                                               WriteAnalysis &analysis) {
  Accesses accesses;
  llvm::SmallSetVector<Value, 16> sharers;
  auto add = [&](Value value) {
    // Each op that fills an empty tensor can have a buffer of its own.
    if (value && !value.getDefiningOp<tensor::EmptyOp>())
      sharers.insert(value);
  };
  add(start);
  size_t next = 0;
  for (int distance = 0; distance <= kRadius; ++distance) {
    for (size_t end = sharers.size(); next < end; ++next) {
      Value value = sharers[next];
      add(getBufferSource(value));
      for (Value choice : getChoices(value)) {
        add(choice);
        accesses.hasChoice = true;
      }
      if (value.hasNUsesOrMore(kMaxUses)) {
        if (!analysis.getWriters(value).empty())
          return std::nullopt;
        continue;
      }
      for (OpOperand &use : value.getUses()) {
        Operation *user = use.getOwner();
        bool writes = isDestination(use);
        if (writes && user->getNumResults() > kMaxResults)
          return std::nullopt;
        if (writes)
          accesses.writes.push_back(user);
        if (!isView(user) && !getQueriedDim(user))
          accesses.uses.push_back(&use);
        add(getAlias(use));
        if (writes)
          for (Value result : user->getResults())
            if (getBufferSource(result) == value)
              add(result);
      }
    }
    if (sharers.size() + accesses.uses.size() > kMaxUses)
      return accesses.writes.empty() ? std::optional(Accesses()) : std::nullopt;
  }
  return accesses;
}

/// Whether `use` is the container of a write whose piece was read from it.
static bool isWriteBack(OpOperand &use) {
  Slice write = Slice::get(use.getOwner());
  if (!write.isWrite() || use.getOperandNumber() == 0)
    return false;
  Slice read = findReadUnder(write.getPiece());
  return read && stripCasts(read.getContainer()) == stripCasts(use.get());
}

/// Whether one of `writes` can come between `use` and the op that computed the
/// contents that it reads.
static bool isOverwrittenBefore(OpOperand &use, ArrayRef<Operation *> writes) {
  Operation *birth = use.get().getDefiningOp();
  for (size_t step = 0; birth && isView(birth) && step < kMaxUses; ++step)
    birth = birth->getOperand(0).getDefiningOp();
  return llvm::any_of(writes, [&](Operation *write) {
    return write != use.getOwner() &&
           (!birth || (!birth->isAncestor(write) &&
                       Period{birth, nullptr}.mayInclude(write))) &&
           Period{write, nullptr}.mayInclude(use.getOwner()) &&
           !insideMutuallyExclusiveRegions(write, use.getOwner());
  });
}

static bool hasConflict(const Accesses &accesses) {
  return llvm::any_of(accesses.uses, [&](OpOperand *use) {
    return isOverwrittenBefore(*use, accesses.writes) && !isWriteBack(*use);
  });
}

bool WriteAnalysis::needsCopy(Value value, ArrayRef<Operation *> gone) {
  if (!isa<TensorType>(value.getType()))
    return false;
  std::optional<Accesses> accesses = collectAccesses(value, *this);
  if (!accesses)
    return true;
  llvm::erase_if(accesses->writes,
                 [&](Operation *op) { return llvm::is_contained(gone, op); });
  return hasConflict(*accesses);
}

bool WriteAnalysis::needsCopyNearChoice(Value value) {
  if (!isa<TensorType>(value.getType()))
    return false;
  std::optional<Accesses> accesses = collectAccesses(value, *this);
  return accesses && accesses->hasChoice && hasConflict(*accesses);
}
