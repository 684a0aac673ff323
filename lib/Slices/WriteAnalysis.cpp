//===- WriteAnalysis.cpp - Where tensors are updated in place -------------===//

#include "WriteAnalysis.h"

#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

// Limits on the work of one query. Past them, the answer is the cautious one.
static constexpr size_t kMaxWriters = 32;
static constexpr size_t kMaxReaders = 16;

/// Values with more uses than this, their views' included, are remembered.
static constexpr size_t kManyUses = 32;

/// For an op with more operands, it is cheaper to ask what writes to a value
/// than what the op writes to.
static constexpr size_t kMaxQuietOperands = 64;

Operation *slices::findLastReader(Value value) {
  Operation *last = value.getDefiningOp();
  size_t readers = 0;
  for (OpOperand &use : value.getUses()) {
    Operation *user = use.getOwner();
    Operation *reader = last->getBlock()->findAncestorOpInBlock(*user);
    if (++readers > kMaxReaders || !reader || getAlias(use) ||
        isDestination(use) || user->hasTrait<OpTrait::IsTerminator>())
      return nullptr;
    if (last->isBeforeInBlock(reader))
      last = reader;
  }
  return last;
}

bool Period::mayInclude(Operation *op) const {
  Block *block = from->getBlock();
  Operation *end = until ? block->findAncestorOpInBlock(*until) : nullptr;
  if (Operation *here = block->findAncestorOpInBlock(*op))
    return !here->isBeforeInBlock(from) && !(end && end->isBeforeInBlock(here));
  if (end)
    return false;
  Operation *start = op->getBlock()->findAncestorOpInBlock(*from);
  return !start || !op->isBeforeInBlock(start);
}

static void addWriter(Writers &writers, Operation *op) {
  if (writers.ops.size() < kMaxWriters)
    writers.ops.push_back(op);
  else
    writers.isPartial = true;
}

std::optional<Writers> WriteAnalysis::recall(Value value) {
  auto known = remembered.find(value);
  if (known == remembered.end()) {
    std::optional<bool> isWritten =
        memory ? memory->isWritten(value) : std::nullopt;
    if (!isWritten)
      return std::nullopt;
    return Writers{{}, /*isPartial=*/*isWritten};
  }
  llvm::erase_if(known->second.ops,
                 [&](Operation *op) { return !liveWriters.contains(op); });
  return known->second;
}

void WriteAnalysis::remember(Value value, const Writers &writers, size_t uses) {
  remembered[value] = writers;
  liveWriters.insert_range(writers.ops);
  if (memory)
    memory->noteWritten(value, uses, !writers.empty());
}

Writers WriteAnalysis::getWriters(Value root) {
  if (!isa<TensorType>(root.getType()))
    return {};

  struct Frame {
    Value value;
    Value::use_iterator next;
    Writers writers;
    size_t uses;
  };
  SmallVector<Frame, 4> stack;
  // A view has one source, so a cycle of them has to come back to the root. Any
  // other alias can be reached twice, and this says whether it is written.
  llvm::SmallDenseMap<Value, bool> joins;
  auto enter = [&](Value value) {
    if (std::optional<Writers> known = recall(value))
      stack.push_back({value, value.use_end(), std::move(*known), 0});
    else
      stack.push_back({value, value.use_begin(), {}, 0});
  };

  enter(root);
  while (true) {
    Frame &frame = stack.back();
    if (frame.next != frame.value.use_end()) {
      OpOperand &use = *frame.next++;
      Operation *user = use.getOwner();
      ++frame.uses;
      Value alias = getAlias(use);
      if (!alias) {
        if (isDestination(use))
          addWriter(frame.writers, user);
      } else if (isView(user) ? alias != root
                              : joins.try_emplace(alias).second) {
        enter(alias);
      } else {
        frame.writers.isPartial |= joins.lookup(alias);
      }
      continue;
    }

    Frame done = stack.pop_back_val();
    if (done.uses > kManyUses)
      remember(done.value, done.writers, done.uses);
    if (stack.empty())
      return std::move(done.writers);
    if (auto join = joins.find(done.value); join != joins.end())
      join->second = !done.writers.empty();
    Frame &parent = stack.back();
    parent.uses += done.uses;
    parent.writers.isPartial |= done.writers.isPartial;
    for (Operation *op : done.writers.ops)
      addWriter(parent.writers, op);
  }
}

/// Whether `period` is a short run of small ops in one block that write
/// nothing. This spares a look at the uses of a value that many chains start
/// from.
static bool isQuiet(Period period, ArrayRef<Operation *> allowed) {
  Operation *op = period.from;
  for (size_t step = 0; period.until && step < kManyUses; ++step) {
    if (!op || op->getNumRegions() != 0 ||
        op->getNumOperands() > kMaxQuietOperands ||
        (!isView(op) && !llvm::is_contained(allowed, op) &&
         llvm::any_of(op->getOpOperands(), isDestination)))
      return false;
    if (op == period.until)
      return true;
    op = op->getNextNode();
  }
  return false;
}

bool WriteAnalysis::isWrittenDuring(Value value, Period period,
                                    ArrayRef<Operation *> allowed) {
  if (!isa<TensorType>(value.getType()) || isQuiet(period, allowed))
    return false;
  Writers writers = getWriters(value);
  return writers.isPartial || llvm::any_of(writers.ops, [&](Operation *op) {
           return !llvm::is_contained(allowed, op) && period.mayInclude(op);
         });
}

bool WriteAnalysis::isOverwrittenDuring(Value value, Period period,
                                        ArrayRef<Operation *> allowed,
                                        Operation *last) {
  if (isQuiet(period, allowed))
    return false;
  SmallVector<Value, 2> pending = {value};
  for (size_t step = 0; !pending.empty(); ++step) {
    value = pending.pop_back_val();
    if (step == kMaxBufferSources || isWrittenDuring(value, period, allowed))
      return true;
    if (last && value.getDefiningOp() == last)
      continue;
    if (Value source = getBufferSource(value))
      pending.push_back(source);
    else
      pending.append(getChoices(value));
  }
  return false;
}

bool WriteAnalysis::followsItsOperands(Operation *op) {
  Block *block = op->getBlock();
  if (block == lastOrderedBlock)
    return true;
  if (!(memory ? memory->reachable : reachable).contains(block))
    return false;
  if (!mayBeGraphRegion(*block->getParent())) {
    lastOrderedBlock = block;
    return true;
  }
  // Merging looks through casts, so what they take counts too.
  auto isEarlier = [&](Value value) {
    Operation *producer = value.getDefiningOp();
    return !producer || producer->getBlock() != block ||
           producer->isBeforeInBlock(op);
  };
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    return isEarlier(operand) && isEarlier(stripCasts(operand));
  });
}

void WriteAnalysis::forget(Operation *op) {
  liveWriters.erase(op);
  for (Value result : op->getResults()) {
    remembered.erase(result);
    if (result == lastHarmless)
      lastHarmless = nullptr;
  }
}

void WriteAnalysis::reset() {
  remembered.clear();
  liveWriters.clear();
  lastHarmless = nullptr;
}
