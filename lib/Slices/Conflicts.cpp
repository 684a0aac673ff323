//===- Conflicts.cpp - Where bufferization has to copy already ------------===//

#include "Slice.h"
#include "WriteAnalysis.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// How many views and updates away to look for values that share a buffer. A
/// choice joins buffers that are otherwise unrelated, so it widens the search.
static constexpr int kRadius = 5, kChoiceRadius = 12;

/// Past this many of their uses, or results of one user, the answer is the
/// cautious one.
static constexpr size_t kMaxUses = 256, kMaxResults = 1024;

namespace {
/// What happens to one buffer.
struct Accesses {
  SmallVector<OpOperand *, 16> uses;
  SmallVector<Operation *, 8> writes;
  bool hasChoice = false;
  /// The buffer is written, and has too many accesses to list.
  bool isPartial = false;

  int getRadius() const { return hasChoice ? kChoiceRadius : kRadius; }
};
} // namespace

/// The accesses to the values near `start` that share its buffer.
static Accesses collectAccesses(Value start, WriteAnalysis &analysis) {
  Accesses accesses;
  if (!isa<TensorType>(start.getType()))
    return accesses;
  auto giveUp = [&](bool isWritten) {
    accesses.isPartial = isWritten;
    return std::move(accesses);
  };
  llvm::SmallSetVector<Value, 16> sharers;
  auto add = [&](Value value) {
    // Each op that fills an empty tensor can have a buffer of its own.
    if (value && !value.getDefiningOp<tensor::EmptyOp>())
      sharers.insert(value);
  };
  add(start);
  size_t next = 0;
  for (int distance = 0; distance <= accesses.getRadius(); ++distance) {
    for (size_t end = sharers.size(); next < end; ++next) {
      Value value = sharers[next];
      add(getBufferSource(value));
      for (Value choice : getChoices(value)) {
        add(choice);
        accesses.hasChoice = true;
      }
      if (value.hasNUsesOrMore(kMaxUses)) {
        if (!analysis.getWriters(value).empty())
          return giveUp(/*isWritten=*/true);
        continue;
      }
      for (OpOperand &use : value.getUses()) {
        Operation *user = use.getOwner();
        bool writes = isDestination(use);
        if (writes && user->getNumResults() > kMaxResults)
          return giveUp(/*isWritten=*/true);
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
      return giveUp(!accesses.writes.empty());
  }
  return accesses;
}

/// Whether `op` is a write whose piece was read from its container.
static bool isWriteBack(Operation *op) {
  Slice write = Slice::get(op);
  if (!write.isWrite())
    return false;
  Slice read = findReadUnder(write.getPiece());
  return read &&
         stripCasts(read.getContainer()) == stripCasts(write.getContainer());
}

/// Whether the owner of `use`, which writes to its buffer, does so through
/// another tensor, and so may overwrite elements before it reads them.
static bool isOverwrittenByOwner(OpOperand &use) {
  Operation *op = use.getOwner();
  return !isWriteBack(op) &&
         llvm::none_of(use.get().getUses(), [&](OpOperand &other) {
           return other.getOwner() == op && isDestination(other);
         });
}

/// The outermost loop that runs `reader` again on the same `contents`, or null.
static Operation *findRepeatingLoop(Operation *reader, Value contents) {
  Operation *loop = nullptr;
  Region *home = contents.getParentRegion();
  for (Operation *op = reader; op && op->getParentRegion() != home;) {
    op = op->getParentOp();
    if (isa_and_present<LoopLikeOpInterface>(op))
      loop = op;
  }
  return loop;
}

/// Whether one of `writes` can come between `use` and the op that computed the
/// contents that it reads.
static bool isOverwrittenBefore(OpOperand &use, ArrayRef<Operation *> writes) {
  Value contents = use.get();
  Operation *birth = contents.getDefiningOp();
  for (size_t step = 0; birth && isView(birth) && step < kMaxUses; ++step) {
    contents = birth->getOperand(0);
    birth = contents.getDefiningOp();
  }
  Operation *reader = use.getOwner();
  Operation *loop = findRepeatingLoop(reader, contents);
  return llvm::any_of(writes, [&](Operation *write) {
    if (write == reader)
      return !isDestination(use) && (loop || isOverwrittenByOwner(use));
    if (loop && loop->isProperAncestor(write))
      return true;
    return (!birth || (!birth->isAncestor(write) &&
                       Period{birth, nullptr}.mayInclude(write))) &&
           Period{write, nullptr}.mayInclude(reader) &&
           !insideMutuallyExclusiveRegions(write, reader);
  });
}

static bool hasConflict(const Accesses &accesses) {
  if (accesses.isPartial || accesses.writes.empty())
    return accesses.isPartial;
  return llvm::any_of(accesses.uses, [&](OpOperand *use) {
    return isOverwrittenBefore(*use, accesses.writes) &&
           !(isDestination(*use) && isWriteBack(use->getOwner()));
  });
}

bool WriteAnalysis::needsCopy(Value value, ArrayRef<Operation *> gone) {
  Accesses accesses = collectAccesses(value, *this);
  llvm::erase_if(accesses.writes,
                 [&](Operation *op) { return llvm::is_contained(gone, op); });
  return hasConflict(accesses);
}

bool WriteAnalysis::needsCopyNearChoice(Value value) {
  if (value == lastHarmless)
    return false;
  Accesses accesses = collectAccesses(value, *this);
  if (accesses.hasChoice && hasConflict(accesses))
    return true;
  lastHarmless = value;
  return false;
}

bool WriteAnalysis::isNearChoice(Value value) {
  return collectAccesses(value, *this).hasChoice;
}
