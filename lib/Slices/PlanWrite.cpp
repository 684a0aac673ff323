//===- PlanWrite.cpp - Merging a write with what it writes ----------------===//
//
// `insert(insert(piece into stage) into container)` is one insert of the piece
// if the rest of the stage changes nothing: because the piece covers it, or
// because the stage was read from that very window of the container. The second
// is an update nest, whose inner read has to follow the inner write.
//
//===----------------------------------------------------------------------===//

#include "IndexProofs.h"
#include "Merge.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// How many uses of a stage to look at in search of the read that is updated.
static constexpr size_t kMaxStageUses = 1024;

static Refusal refuseOtherUpdates() {
  return Refusal("the outer slice has other updates that rely on its "
                 "insert_slice, without which bufferization would copy");
}

namespace {
/// Walks down from a write, one inner insert at a time.
class WritePlanner {
public:
  WritePlanner(Slice write, WriteAnalysis &analysis)
      : write(write), analysis(analysis), container(write.getContainer()),
        innermost(write), window(*write.getWindow()) {}

  Decision<Merge> plan(unsigned maxSteps);

  unsigned steps = 0;

private:
  std::optional<Refusal> bypass(Slice inner);
  NewSlice findNestedRead(ArrayRef<OpOperand *> stageUses) const;
  Decision<NewSlice> findPairedRead(bool isWhole);
  NewSlice findUpdatedRead() const;
  std::optional<Refusal> chooseForms(Merge &merge);
  bool canStandForResult(Value piece, Slice read);

  Slice write;
  WriteAnalysis &analysis;
  Value container;

  /// The insert whose piece is written so far, and the window that it goes to.
  Slice innermost;
  Window window;
  /// Whether each stage so far was read from the window it is written to, and
  /// if so, the window of the last one.
  bool isNest = true;
  Window stageWindow;
  /// The inserts that are left without users.
  SmallVector<Operation *> gone;
};
} // namespace

/// The uses of `stage` and of its casts, unless there are too many.
static std::optional<SmallVector<OpOperand *>> collectUses(Value stage) {
  SmallVector<OpOperand *> uses;
  SmallVector<Value> values = {stripCasts(stage)};
  for (size_t i = 0; i < values.size(); ++i) {
    for (OpOperand &use : values[i].getUses()) {
      if (uses.size() + values.size() > kMaxStageUses)
        return std::nullopt;
      if (getCastSource(use.getOwner()))
        values.push_back(use.getOwner()->getResult(0));
      else
        uses.push_back(&use);
    }
  }
  return uses;
}

/// The read of the innermost stage that selects what the innermost insert
/// overwrites, as a read of the container.
NewSlice WritePlanner::findNestedRead(ArrayRef<OpOperand *> stageUses) const {
  Window written = *innermost.getWindow();
  for (OpOperand *use : stageUses) {
    Slice read = Slice::get(use->getOwner());
    if (!read.isRead() || !read->getBlock()->findAncestorOpInBlock(*write) ||
        !Period{read, write}.mayInclude(innermost))
      continue;
    Window selected = *read.getWindow();
    if (selectAlike(selected, written))
      return {read, stripCasts(container), nullptr,
              innermost == write ? selected : compose(stageWindow, selected)};
  }
  return {};
}

/// The read that the piece is an in-place update of, if it selects the window
/// from the container through a chain of reads that serve nothing else.
NewSlice WritePlanner::findUpdatedRead() const {
  Slice read = findReadUnder(innermost.getPiece());
  if (!read || !read->getBlock()->findAncestorOpInBlock(*write))
    return {};
  Window selected = *read.getWindow();
  for (Value from = read.getContainer();
       stripCasts(from) != stripCasts(container);) {
    Slice parent = Slice::defining(from);
    if (!parent.isRead() || !isExclusive(from) || isUnwieldy(selected) ||
        !analysis.followsItsOperands(parent) ||
        checkEncoding(from, container.getType(), read.getPieceType()))
      return {};
    selected = compose(*parent.getWindow(), selected);
    from = parent.getContainer();
  }
  if (!selectAlike(selected, window))
    return {};
  return {read, stripCasts(container), nullptr, std::move(selected)};
}

/// Whether `window` covers `stage`, which `outer` goes on to insert and so
/// states the sizes of.
static bool coversStage(const Window &window, Value stage, Slice outer) {
  return llvm::all_of(llvm::seq<int64_t>(window.size()), [&](int64_t dim) {
    IndexExpr size = window[dim].size.toExpr();
    return hasNoRepeats(window[dim]) &&
           (areProvablyEqual(size, outer.getPieceSize(dim).toExpr()) ||
            isProvablyExtent(size, stage, dim));
  });
}

/// Whether `stage` is a tile of `container` that inserts have updated, or an op
/// that would stay without a user.
static bool isUpdatedInParts(Value stage, Value container) {
  Slice read = findReadUnder(stage);
  if (!read || stripCasts(read.getContainer()) != stripCasts(container))
    return false;
  for (; stage != read.getPiece(); stage = getBufferSource(stage))
    if (Operation *op = stage.getDefiningOp();
        Slice::get(op) || !isMemoryEffectFree(op))
      return true;
  return false;
}

/// Whether at most one view uses `stage` besides `inner`. Merging past such a
/// stage changes nothing for others.
static bool servesOnlyItsNest(Value stage, Slice inner) {
  bool hasView = false;
  return llvm::all_of(stage.getUsers(), [&](Operation *user) {
    return user == inner || getQueriedDim(user) ||
           (isView(user) && !std::exchange(hasView, true));
  });
}

std::optional<Refusal> WritePlanner::bypass(Slice inner) {
  if (!analysis.followsItsOperands(inner))
    return refuseUnordered();
  Value stage = inner.getContainer();
  Window innerWindow = *inner.getWindow();
  bool goes =
      (innermost == write || (!gone.empty() && gone.back() == innermost)) &&
      isExclusive(innermost.getPiece());
  std::optional<Window> origin;
  if (isNest)
    origin = findOrigin(stage, innermost);
  if (!origin && !coversStage(innerWindow, stage, innermost))
    return Refusal("the inner insert does not cover its destination");
  if (auto refusal = checkRepeats(window))
    return refusal;
  // A cover that runs forwards starts at zero, however its offset is computed.
  for (Span &span : innerWindow)
    if (!origin && (span.hasIdleStride || span.stride.is(1)))
      span.offset = 0;

  // The reads come first, so their operands are available to both ends.
  if (origin && innermost != write)
    origin = compose(stageWindow, *origin);
  Window merged = compose(origin ? *origin : window, innerWindow);
  if (auto refusal = checkEncoding(innermost.getPiece(), container.getType(),
                                   inner.getPieceType()))
    return refusal;
  if (auto refusal = checkRange(merged, container))
    return refusal;
  if (origin && !goes)
    return Refusal("the inner insert has other users, and parting it from the "
                   "outer one would make bufferization copy");
  if (!origin && isUpdatedInParts(stage, container))
    return refuseOtherUpdates();
  if (origin && sharesItsRead(innermost))
    return Refusal("the outer slice also matches another insert_slice, and "
                   "parting them could make bufferization copy");
  if (!origin && stripCasts(innermost.getPiece()) == stripCasts(container))
    return Refusal("the tensor is inserted into itself, and inserting another "
                   "value instead could make bufferization copy");
  if (origin ? !servesOnlyItsNest(stage, inner) && analysis.needsCopy(stage)
             : analysis.needsCopy(inner.getPiece()) ||
                   analysis.needsCopy(innermost.getPiece()))
    return refuseConflict();

  if (goes)
    gone.push_back(inner);
  isNest = origin.has_value();
  if (origin)
    stageWindow = std::move(*origin);
  window = std::move(merged);
  innermost = inner;
  return std::nullopt;
}

/// Whether the users of a write that covers its container can take the piece
/// instead. Those that update, yield, choose or reshape it depend on the
/// container's buffer.
bool WritePlanner::canStandForResult(Value piece, Slice read) {
  if (write->getNumResults() == 0 || analysis.needsCopy(piece) ||
      analysis.needsCopy(container))
    return false;
  if (read && llvm::any_of(analysis.getWriters(read.getContainer()).ops,
                           [&](Operation *op) {
                             return op != write && op != innermost &&
                                    Slice::get(op);
                           }))
    return false;
  if (read && findReadUnder(piece) == read)
    return true;
  Value result = write->getResult(0);
  return llvm::all_of(result.getUsers(),
                      [&](Operation *user) {
                        return !user->hasTrait<OpTrait::IsTerminator>() ||
                               isa<FunctionOpInterface>(user->getParentOp());
                      }) &&
         analysis.getWriters(result).empty() &&
         !analysis.isNearChoice(result) &&
         !analysis.isOverwrittenDuring(piece, {write, nullptr}, {});
}

/// The read that has to change along with the write, or none.
Decision<NewSlice> WritePlanner::findPairedRead(bool isWhole) {
  NewSlice read = findUpdatedRead();
  if (read.op || !isNest || (innermost == write && !isWhole))
    return read;

  auto uses = collectUses(innermost.getContainer());
  if (uses)
    read = findNestedRead(*uses);
  auto isOtherUpdate = [&](OpOperand *use) {
    Operation *user = use->getOwner();
    return user != innermost && user != read.op &&
           (isView(user) ? !analysis.getWriters(user->getResult(0)).empty()
                         : isDestination(*use));
  };
  if (innermost != write && (!uses || llvm::any_of(*uses, isOtherUpdate)))
    return refuseOtherUpdates();
  return read;
}

/// Both ends of a nest become one slice each, or both go.
std::optional<Refusal> WritePlanner::chooseForms(Merge &merge) {
  NewSlice &read = merge.read;
  Form &form = merge.write.form;
  if (form == Form::Identity && !canStandForResult(merge.write.piece, read.op))
    form = Form::Direct;
  if (!read.op)
    return std::nullopt;

  if (auto refusal = checkRange(read.window, read.container))
    return refusal;
  Decision<Form> readForm = chooseForm(read.window, read.container, read.op);
  if (!readForm || *readForm == Form::Expanded || form == Form::Expanded)
    return refuseReshapedNest();
  if (*readForm != form)
    form = Form::Direct;
  read.form = form;
  return std::nullopt;
}

Decision<Merge> WritePlanner::plan(unsigned maxSteps) {
  Merge merge;
  std::optional<Refusal> obstacle;
  for (Slice inner; (inner = Slice::defining(innermost.getPiece())).isWrite();
       ++steps) {
    merge.canContinue = steps != 0 && isUnwieldy(window);
    if (merge.canContinue || steps == maxSteps || (obstacle = bypass(inner)))
      break;
  }
  auto refuseNoChange = [&] { return obstacle.value_or(refuseUnfed(write)); };

  Value piece = innermost.getPiece();
  Decision<Form> form = chooseForm(window, container, innermost);
  if (!form)
    return steps == 0 ? refuseNoChange() : form.getRefusal();
  Decision<NewSlice> read = findPairedRead(*form == Form::Identity);
  if (!read)
    return read.getRefusal();
  SmallVector<Operation *> all = gone;
  all.push_back(write);
  merge.bypassed = steps;
  merge.write = {write, container, piece, std::move(window), *form};
  if (read->op && read->op == Slice::defining(piece) &&
      write->getNumResults() != 0) {
    Slice view = Slice::defining(read->container);
    Period life{view.isRead() ? view : read->op, nullptr};
    if (!analysis.isWrittenDuring(read->container, life, all) &&
        !analysis.needsCopy(container)) {
      merge.write.form = Form::RoundTrip;
      return merge;
    }
    obstacle = Refusal("the insert changes nothing, but it keeps an update "
                       "apart from other users of its destination, so removing "
                       "it could make bufferization copy more");
  }

  merge.read = std::move(*read);
  std::optional<Refusal> refusal = chooseForms(merge);
  if (steps == 0)
    return !refusal && merge.write.form == Form::Identity
               ? Decision<Merge>(std::move(merge))
               : refuseNoChange();
  if (refusal)
    return *refusal;

  // The piece is now read later, and by an op that writes to another buffer.
  if (analysis.isOverwrittenDuring(piece, {innermost, write},
                                   isNest || merge.read.op ? all : gone,
                                   merge.read.op))
    return Refusal("the inserted value is overwritten in place, so reading it "
                   "later could make bufferization copy");
  return merge;
}

Decision<Merge> slices::planWrite(Slice write, WriteAnalysis &analysis) {
  if (!analysis.followsItsOperands(write))
    return refuseUnordered();
  std::optional<Decision<Merge>> row = planRow(write, analysis);
  if (row && *row)
    return std::move(*row);
  Decision<Merge> merge = planFarthest<WritePlanner>(write, analysis);
  if (!merge && row)
    return row->getRefusal();
  return merge;
}
