//===- Merge.h - Planning and applying one merge ----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_MERGE_H
#define SCALPEL_LIB_SLICES_MERGE_H

#include "SliceForm.h"
#include "WriteAnalysis.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel::slices {

/// What one slice is to become.
struct NewSlice {
  /// The op that is updated, or null for none.
  Slice op;
  Value container;
  /// Set for a write.
  Value piece;
  Window window;
  Form form = Form::Direct;
};

/// A change to a read, to a write, or to both ends of an update nest. In a nest
/// the write takes its offsets and strides from the read, so that bufferization
/// sees that they match.
struct Merge {
  NewSlice read;
  NewSlice write;
  /// The number of slices that are no longer in the way.
  unsigned bypassed = 0;
  /// Whether it stopped only to keep expressions short.
  bool canContinue = false;
  /// The changes to a row of updates, which are made first, in this order.
  std::vector<Merge> row;
};

/// Tells whether an op is going to get its own turn at being merged.
using IsPending = function_ref<bool(Operation *)>;

/// Plans for `read` to take its elements from as far up as it can.
Decision<Merge> planRead(Slice read, WriteAnalysis &analysis,
                         IsPending isPending);

/// Plans for `write` to take its elements from as far down as it can.
Decision<Merge> planWrite(Slice write, WriteAnalysis &analysis);

/// The outermost write of the update nest that `slice` belongs to, or null.
Slice findNestWrite(Slice slice, WriteAnalysis &analysis);

/// A write to `window` of `tensor`, or null. Bufferization pairs it with each
/// read of that window.
Slice findMatchingWrite(Value tensor, const Window &window,
                        WriteAnalysis &analysis);

/// Whether another write to the window of `write` has no read of its own, and
/// so is paired with the read that `write` puts back.
bool sharesItsRead(Slice write);

/// The window of the read that defines `stage`, if that takes it from the
/// place where `write` puts a value of that shape.
std::optional<Window> findOrigin(Value stage, Slice write);

/// If `write` puts back a tile that was updated several times in a row, plans
/// for the updates to go straight to its container.
std::optional<Decision<Merge>> planRow(Slice write, WriteAnalysis &analysis);

/// The write that would put back the tile if `slice` were part of such a row,
/// or null. It gives up at an op in `visited`, and adds those that it passes.
Slice findRowWrite(Slice slice, DenseSet<Operation *> &visited);

/// Carries out `merge`, and erases the ops that this leaves without users.
void applyMerge(RewriterBase &rewriter, IndexBuilder &indices,
                const Merge &merge);

/// Plans with `Planner` as far as it gets. If no op can state the result, plans
/// again with fewer steps, since part of a merge is better than none.
template <typename Planner, typename... Arguments>
Decision<Merge> planFarthest(Arguments &&...arguments) {
  constexpr unsigned kMaxRetries = 4;
  Planner farthest(arguments...);
  Decision<Merge> merge = farthest.plan(/*maxSteps=*/-1u);
  for (unsigned steps = std::min(farthest.steps, kMaxRetries + 1);
       !merge && steps > 1;)
    if (Decision<Merge> shorter = Planner(arguments...).plan(--steps))
      return shorter;
  return merge;
}

/// The refusal for an op that no slice feeds.
inline Refusal refuseUnfed(Slice site) {
  return Refusal(
      site.isRead()
          ? "its source is not a slice"
          : "the inserted value is not the result of an insert_slice");
}

/// The refusal for an op that fails `WriteAnalysis::followsItsOperands`.
inline Refusal refuseUnordered() {
  return Refusal("a slice is in an unreachable block, or uses a value before "
                 "its definition in a graph region");
}

/// The refusal for a tensor of which `WriteAnalysis::needsCopy` holds.
inline Refusal refuseConflict() {
  return Refusal("a tensor here is overwritten while its old contents are "
                 "still needed, so bufferization has to copy, and merging "
                 "could make it copy more");
}

/// The refusal for an update whose slices would need `Form::Expanded`.
inline Refusal refuseReshapedNest() {
  return Refusal("MLIR would mistake which unit dimensions the merged slices "
                 "drop, and reshapes would make bufferization copy");
}

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_MERGE_H
