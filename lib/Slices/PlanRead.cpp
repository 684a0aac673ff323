//===- PlanRead.cpp - Merging a read with what it reads from --------------===//

#include "Merge.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// An insert with more readers than this is taken to stay.
static constexpr size_t kMaxSiblings = 64;

/// A longer row of updates that feeds an insert is taken to stay.
static constexpr size_t kMaxUpdates = 64;

/// How many ops between two slices to look at for views of their source.
static constexpr size_t kMaxBetween = 256;

/// Each read of a chain that stays has to walk up all of it, so without a limit
/// a chain with a read at each link would take quadratic time.
static constexpr int64_t kMaxSharedDepth = 1024;

/// The depth is counted only for a read that gets past this many shared slices.
static constexpr unsigned kFewSharedSteps = 8;

/// Whether `slice` ends a chain of more than `limit` slices.
static bool isDeeperThan(int64_t limit, Slice slice, WriteAnalysis &analysis) {
  for (int64_t depth = 0; depth < limit; ++depth) {
    slice = Slice::defining(slice->getOperand(0));
    if (!slice || !analysis.followsItsOperands(slice))
      return false;
  }
  return true;
}

/// Whether `second` follows `first` with only index arithmetic in between.
static bool areAdjacent(Operation *first, Operation *second) {
  Operation *op = first->getNextNode();
  for (size_t seen = 0; op && op != second && seen < kMaxBetween; ++seen) {
    if (op->getNumRegions() != 0 || op->getNumResults() != 1 ||
        !op->getResult(0).getType().isIndex())
      return false;
    op = op->getNextNode();
  }
  return op == second;
}

/// Adds to `gone` the in-place updates that lead up to `value`, and tells
/// whether they all go with its one user.
static bool addUpdatesOf(Value value, SmallVectorImpl<Operation *> &gone) {
  for (; getBufferSource(value) && !Slice::defining(value).isRead();
       value = getBufferSource(value)) {
    Operation *update = value.getDefiningOp();
    if (gone.size() > kMaxUpdates || update->getNumResults() != 1 ||
        !getSoleUse(value) || !isMemoryEffectFree(update))
      return false;
    gone.push_back(update);
  }
  return true;
}

namespace {
/// Walks up from a read, one producer at a time.
class ReadPlanner {
public:
  ReadPlanner(Slice read, WriteAnalysis &analysis, IsPending isPending)
      : read(read), analysis(analysis), isPending(isPending),
        ownWriters(analysis.getWriters(read.getPiece())),
        container(read.getContainer()) {}

  Decision<Merge> plan(unsigned maxSteps);

  unsigned steps = 0;

private:
  std::optional<Refusal> bypassRead(Slice producer, Window parent);
  std::optional<Refusal> bypassWrite(Slice insert, const Window &written,
                                     bool insertGoes);
  std::optional<Refusal> moveTo(Value newContainer, Window newWindow);

  Decision<Merge> planUnshared();
  bool willAllReadersLeave(Slice insert, const Window &written);
  bool passesRivalView(Slice producer);
  Period getPeriodFrom(Operation *producer) const;

  Slice read;
  WriteAnalysis &analysis;
  IsPending isPending;
  Writers ownWriters;

  /// Where the elements are found so far.
  Value container;
  Window window;
  /// Whether `read` is all that keeps the producers so far alive.
  bool exclusive = true;
  /// Whether only index arithmetic stands between the slices so far.
  bool isUnbroken = true;
  /// How many of the steps were past producers that stay.
  unsigned sharedSteps = 0;
  /// Whether another read is going to keep the inserted value alive.
  bool isSourceRead = false;
};
} // namespace

/// Bufferization can save a slice from a later write by copying it. If the
/// producer goes, the read takes over that role; if not, each would be copied.
Period ReadPlanner::getPeriodFrom(Operation *producer) const {
  return {producer, exclusive ? read : findLastReader(read.getPiece())};
}

std::optional<Refusal> ReadPlanner::moveTo(Value newContainer,
                                           Window newWindow) {
  if (auto refusal =
          checkEncoding(container, newContainer.getType(), read.getPieceType()))
    return refusal;
  if (auto refusal = checkRange(newWindow, newContainer))
    return refusal;
  container = newContainer;
  window = std::move(newWindow);
  return std::nullopt;
}

/// Whether a view of the container of `producer` stands between that and the
/// read, and either the view or the read is updated in place.
bool ReadPlanner::passesRivalView(Slice producer) {
  Value tensor = producer.getContainer();
  Operation *op = producer->getNextNode();
  Operation *end = producer->getBlock()->findAncestorOpInBlock(*read);
  for (size_t seen = 0; op && op != end && seen < kMaxBetween;
       ++seen, op = op->getNextNode()) {
    // An op in between aliases no later operand than a select's third.
    Value view;
    for (OpOperand &use : op->getOpOperands().take_front(3))
      if (!view && use.get() == tensor)
        view = getAlias(use);
    if (!view)
      continue;
    if (!ownWriters.empty() || !analysis.getWriters(view).empty())
      return true;
    if (analysis.getWriters(tensor).empty())
      break;
  }
  return false;
}

std::optional<Refusal> ReadPlanner::bypassRead(Slice producer, Window parent) {
  Value source = producer.getContainer();
  if (!isa<TensorType>(source.getType()))
    return moveTo(source, compose(std::move(parent), window));
  bool isMatched =
      !ownWriters.empty() && findMatchingWrite(source, parent, analysis);
  Window merged = compose(std::move(parent), window);
  if (!exclusive) {
    Writers writers = analysis.getWriters(producer.getPiece());
    if (writers.isPartial || writers.ops.size() > ownWriters.ops.size())
      return Refusal("the outer slice is also updated in place, so reading "
                     "past it could make bufferization copy");
    // One copy of the slice protects all that the outer slice shares a buffer
    // with. As their sibling, it could have each of them copied instead.
    if (!ownWriters.empty() && !isExclusive(source))
      return Refusal("the slice is updated in place, and taking it from a "
                     "tensor with other users could make bufferization copy");
  }
  // Bufferization decides from the last op up, and copies the views that come
  // too late. Moving the update past others would make it each of them.
  bool passesView = !isUnbroken && passesRivalView(producer);
  if (passesView && !ownWriters.empty())
    return Refusal("the slice is updated in place, and taking it after other "
                   "slices of its source could make bufferization copy");
  if (isMatched && !selectAlike(*producer.getWindow(), merged))
    return Refusal("the outer slice matches an insert_slice, and parting them "
                   "would make bufferization copy");
  if (analysis.isWrittenDuring(source, getPeriodFrom(producer), ownWriters.ops))
    return Refusal("the source is updated after the outer slice is taken, so "
                   "reading it later could make bufferization copy");
  // A copy of a slice that is statically empty costs nothing.
  bool isEmpty = llvm::is_contained(getShape(producer.getPiece()), 0);
  bool anyCopyCounts =
      passesView || isEmpty || (!exclusive && !ownWriters.empty());
  // The rules above see all the rivals of a plain read, except through a
  // choice. A read that passes nothing and leaves nothing behind has none.
  bool choicesCount = !ownWriters.empty() || !exclusive || !isUnbroken;
  if (anyCopyCounts ? analysis.needsCopy(source)
                    : choicesCount && analysis.needsCopyNearChoice(source))
    return refuseConflict();
  return moveTo(source, std::move(merged));
}

std::optional<Refusal>
ReadPlanner::bypassWrite(Slice insert, const Window &written, bool insertGoes) {
  // Wherever the slice lies, which is costly to prove.
  if (!insertGoes && !ownWriters.empty())
    return Refusal("the slice is updated in place, and the insert that it "
                   "reads has other users, so reading past that could make "
                   "bufferization copy");
  Value destination = insert.getContainer();
  Value source = insert.getPiece();
  // A choice would join other buffers than before, and a reshape copies or not
  // by the layout of the buffer that it gets.
  if (analysis.isNearChoice(container) || analysis.isNearChoice(source))
    return Refusal("a select, a branch or a reshape shares a buffer with the "
                   "insert, so reading past that could make bufferization "
                   "copy");
  Period period = getPeriodFrom(insert);
  SmallVector<Operation *, 1> gone(insertGoes ? 1 : 0, insert);

  if (std::optional<Window> inside =
          locateInside(window, written, destination)) {
    if (auto refusal = checkRepeats(written))
      return refusal;
    // An op's own result is the one tensor known to be free for updating.
    bool isScratch = exclusive && getSoleUse(source) &&
                     source.getDefiningOp<DestinationStyleOpInterface>();
    if (!ownWriters.empty() && !isScratch)
      return Refusal("the slice is updated in place, and updating the inserted "
                     "value instead could make bufferization copy");
    // A view that outlives a write is copied once, unless it gains readers.
    Slice view = Slice::defining(source);
    period = {view.isRead() ? view : insert, findLastReader(read.getPiece())};
    if (analysis.isOverwrittenDuring(source, period, gone))
      return Refusal("the inserted value is overwritten in place, so reading "
                     "it later could make bufferization copy");
    if (analysis.needsCopy(source, gone) || analysis.needsCopy(container, gone))
      return refuseConflict();
    return moveTo(source, std::move(*inside));
  }

  if (!areDisjoint(window, written))
    return Refusal("the slice is not provably inside the inserted window, nor "
                   "provably outside it");
  // An update of the destination that feeds the insert has to go with it.
  bool sourceStays =
      (isSourceRead || !getSoleUse(source) || !addUpdatesOf(source, gone)) &&
      analysis.getWriters(destination).ops.size() > 1;
  if (!insertGoes || sourceStays ||
      analysis.isWrittenDuring(destination, period, gone))
    return Refusal("the destination is overwritten in place, so reading it "
                   "later could make bufferization copy");
  if (analysis.needsCopy(container, gone))
    return refuseConflict();
  return moveTo(destination, window);
}

bool ReadPlanner::willAllReadersLeave(Slice insert, const Window &written) {
  SmallVector<Slice> siblings;
  for (Operation *user : insert->getUsers()) {
    if (getQueriedDim(user))
      continue;
    siblings.push_back(Slice::get(user));
    if (siblings.size() > kMaxSiblings || !siblings.back().isRead() ||
        (user != read && !isPending(user)))
      return false;
  }
  bool isSourceRead = llvm::any_of(siblings, [&](Slice sibling) {
    return !areDisjoint(*sibling.getWindow(), written);
  });
  return llvm::all_of(siblings, [&](Slice sibling) {
    ReadPlanner trial(sibling, analysis, isPending);
    trial.isSourceRead = isSourceRead;
    trial.window = *sibling.getWindow();
    trial.exclusive = false;
    return !isIdentity(trial.window, trial.container) &&
           !trial.bypassWrite(insert, written, /*insertGoes=*/true) &&
           chooseForm(trial.window, trial.container, sibling);
  });
}

/// Plans again, to stop at the first producer that has other users.
Decision<Merge> ReadPlanner::planUnshared() {
  steps -= sharedSteps;
  if (steps != 0)
    return ReadPlanner(read, analysis, isPending).plan(steps);
  return Refusal("its source has other users, and ends a chain of over ",
                 kMaxSharedDepth, " slices; name the chain too");
}

Decision<Merge> ReadPlanner::plan(unsigned maxSteps) {
  Decision<Window> own = read.getWindow();
  if (!own)
    return own.getRefusal();
  window = std::move(*own);

  Merge merge;
  std::optional<Refusal> obstacle;
  for (Slice last = read, producer; (producer = Slice::defining(container));
       last = producer) {
    merge.canContinue = steps != 0 && isUnwieldy(window);
    if (sharedSteps != 0 &&
        (sharedSteps == kFewSharedSteps || merge.canContinue) &&
        isDeeperThan(kMaxSharedDepth - sharedSteps, producer, analysis))
      return planUnshared();
    if (merge.canContinue || steps == maxSteps)
      break;
    Decision<Window> other = producer.getWindow();
    bool wasExclusive = exclusive;
    exclusive = exclusive && isExclusive(container);
    isUnbroken = isUnbroken && areAdjacent(producer, last);
    // A producer that stays can serve as it is.
    if (!exclusive && isIdentity(window, container))
      break;
    if (!other)
      obstacle = other.getRefusal();
    else if (!analysis.followsItsOperands(producer))
      obstacle = refuseUnordered();
    else if (producer.isRead())
      obstacle = bypassRead(producer, std::move(*other));
    else
      obstacle =
          bypassWrite(producer, *other,
                      exclusive || (wasExclusive && steps == 0 &&
                                    willAllReadersLeave(producer, *other)));
    if (obstacle)
      break;
    ++steps;
    sharedSteps += !exclusive;
  }

  Decision<Form> form = chooseForm(window, container, read);
  // A whole slice is one place where a copy can save many readers.
  if (form && *form == Form::Identity && analysis.needsCopy(container)) {
    if (steps == 0)
      return refuseConflict();
    form = window.size() == getShape(read.getPiece()).size() ? Form::Direct
                                                             : Form::Expanded;
  }
  if (steps == 0 && !(form && *form == Form::Identity))
    return obstacle.value_or(refuseUnfed(read));
  if (!isExclusive(read.getContainer()) &&
      findMatchingWrite(read.getContainer(), *read.getWindow(), analysis))
    return Refusal("the slice matches an insert_slice, and parting them would "
                   "make bufferization copy");
  if (!form)
    return form.getRefusal();
  merge.bypassed = steps;
  merge.read = {read, container, nullptr, std::move(window), *form};
  return merge;
}

Decision<Merge> slices::planRead(Slice read, WriteAnalysis &analysis,
                                 IsPending isPending) {
  if (!analysis.followsItsOperands(read))
    return refuseUnordered();
  return planFarthest<ReadPlanner>(read, analysis, isPending);
}
