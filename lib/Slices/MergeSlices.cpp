//===- MergeSlices.cpp - Merging consecutive slices -----------------------===//

#include "scalpel/Slices/MergeSlices.h"

#include "Merge.h"

#include "scalpel/Support/Erasure.h"
#include "scalpel/Support/Sites.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// Whether no slice feeds `site`, and it cannot be the whole of its container.
/// No other merge changes that.
static bool isSettled(Slice site) {
  return !Slice::defining(site->getOperand(0)) &&
         failed(verifyCompatibleShape(getShape(site.getPiece()),
                                      getShape(site.getContainer())));
}

/// Whether `site` is settled and in no nest, as most are once they are merged.
static bool standsAlone(Slice site) {
  return isSettled(site) && llvm::none_of(site->getUsers(), [](Operation *op) {
           return Slice::get(op) || isView(op);
         });
}

/// Plans for the update nest that `site` is part of, or else for `site` alone.
static Decision<Merge> planMerge(Slice site, WriteAnalysis &analysis,
                                 IsPending isPending) {
  if (standsAlone(site))
    return refuseUnfed(site);
  auto planAlone = [&] {
    return site.isRead() ? planRead(site, analysis, isPending)
                         : planWrite(site, analysis);
  };
  Slice outer = findNestWrite(site, analysis);
  if (!outer || outer == site)
    return planAlone();

  Decision<Merge> nest = planWrite(outer, analysis);
  if (nest &&
      (site.isWrite() || nest->read.op || nest->write.form == Form::RoundTrip))
    return nest;
  Decision<Merge> alone = planAlone();
  if (!alone && !nest && Slice::defining(outer.getPiece()).isWrite())
    return nest;
  return alone;
}

/// Hands `apply` each part of the merge at `site`, or says why there is none.
static std::optional<Refusal> mergeAt(Slice site, WriteAnalysis &analysis,
                                      IsPending isPending,
                                      function_ref<void(const Merge &)> apply) {
  Decision<Merge> merge = planMerge(site, analysis, isPending);
  if (!merge)
    return merge.getRefusal();
  while (merge) {
    apply(*merge);
    const NewSlice &last = merge->write.op ? merge->write : merge->read;
    if (!merge->canContinue || !isSlice(last.form))
      break;
    merge = planMerge(last.op, analysis, isPending);
  }
  return std::nullopt;
}

namespace {
/// Merges sites until nothing changes.
class Driver : ErasureGuard {
public:
  Driver(RewriterBase &rewriter, Report &report, SliceMemory *memory)
      : ErasureGuard(rewriter, {&pending, &deferred, &changed}),
        rewriter(rewriter), report(report), analysis(memory) {}

  /// Returns the changed slices.
  SmallVector<Operation *> run(ArrayRef<Operation *> sites);

private:
  bool runRound(bool isFirst);
  void apply(const Merge &merge);
  bool isAbsorbed(Slice site) const;

  bool isPending(Operation *op) const {
    return pending.contains(op) || deferred.contains(op);
  }

  void notifyOperationErased(Operation *op) override {
    analysis.forget(op);
    ErasureGuard::notifyOperationErased(op);
  }

  RewriterBase &rewriter;
  Report &report;
  WriteAnalysis analysis;
  IndexBuilder indices;
  /// The sites of this round, and of the next.
  OpList pending, deferred;
  OpList changed;
};
} // namespace

/// Whether a later site is likely to merge past this one and erase it, which
/// would waste the work of merging it first.
bool Driver::isAbsorbed(Slice site) const {
  if (site->getNumResults() == 0)
    return false;
  Slice user = Slice::soleUserOf(site->getResult(0));
  return user && user.isRead() == site.isRead() && pending.contains(user);
}

static StringRef describe(const Merge &merge) {
  if (merge.write.form == Form::RoundTrip)
    return "removed an insert_slice that puts back what was extracted";
  if (!merge.row.empty())
    return "merged the slices around a row of updates into each update";
  if (merge.bypassed == 0)
    return "removed a slice that selects the whole of its operand";
  return merge.read.op && merge.write.op
             ? "merged an update nest"
             : "merged with the slices that feed it";
}

void Driver::apply(const Merge &merge) {
  auto record = [&](const Merge &part) {
    for (Operation *op : {part.read.op, part.write.op}) {
      if (!op)
        continue;
      report.passed(op->getLoc(), describe(merge));
      changed.insert(op);
    }
  };
  llvm::for_each(merge.row, record);
  record(merge);
  applyMerge(rewriter, indices, merge);
}

/// Returns whether another round could change more.
bool Driver::runRound(bool isFirst) {
  bool again = false;
  report.holdMisses();
  while (Slice site = Slice::get(pending.takeFirst())) {
    // Every site that outlives the round gets another turn, until it is merged
    // and settled.
    bool isChanged = changed.contains(site);
    if (isChanged && isSettled(site))
      continue;
    deferred.insert(site);
    if (isFirst && isAbsorbed(site)) {
      again = true;
      continue;
    }
    std::optional<Refusal> refusal = mergeAt(
        site, analysis, [&](Operation *op) { return isPending(op); },
        [&](const Merge &merge) { apply(merge); });
    if (!refusal) {
      again = true;
      // Asking now, while the op is in the cache, saves a pass over them all.
      if (changed.contains(site) && isSettled(site))
        deferred.remove(site);
    } else if (report.wantsReasons() &&
               (!isChanged || Slice::defining(site->getOperand(0)))) {
      report.missed(site->getLoc(), *refusal);
    }
  }
  return again;
}

SmallVector<Operation *> Driver::run(ArrayRef<Operation *> sites) {
  pending.insertAll(sites);
  for (bool isFirst = true; runRound(isFirst); isFirst = false) {
    pending.insertAll(deferred.takeAll());
    analysis.reset();
  }
  report.releaseMisses();
  deferred.clear();
  analysis.reset();
  return changed.takeAll();
}

/// `targets`, and the sites that they name through another op: the op that
/// computes an update names its nest, and any part of a row names the write at
/// its end.
static SmallVector<Operation *> addImpliedSites(ArrayRef<Operation *> targets,
                                                SliceMemory *memory) {
  SmallVector<Operation *> all(targets);
  WriteAnalysis analysis(memory);
  DenseSet<Operation *> visited;
  OpList named(targets);
  auto addRowOf = [&](Slice part) {
    // A refused row counts too, since the write is what explains it.
    if (Slice write = findRowWrite(part, visited);
        write && !named.contains(write) && planRow(write, analysis))
      all.push_back(write);
  };
  for (Operation *target : targets) {
    if (Slice slice = Slice::get(target)) {
      addRowOf(slice);
    } else if (auto style = dyn_cast<DestinationStyleOpInterface>(target)) {
      for (Value init : style.getDpsInits()) {
        Slice read = Slice::defining(init);
        if (!read.isRead())
          continue;
        if (findNestWrite(read, analysis))
          all.push_back(read);
        addRowOf(read);
      }
    }
  }
  return all;
}

/// Puts each site after the sites that feed it, so that none has to walk up a
/// chain that another is about to shorten.
static SmallVector<Operation *> putProducersFirst(ArrayRef<Operation *> sites) {
  OpList unplaced(sites);
  SmallVector<Operation *> ordered;
  for (Operation *site : sites) {
    size_t chainStart = ordered.size();
    for (; site && unplaced.remove(site);
         site = Slice::defining(site->getOperand(0)))
      ordered.push_back(site);
    std::reverse(ordered.begin() + chainStart, ordered.end());
  }
  return ordered;
}

SmallVector<Operation *>
scalpel::mergeConsecutiveSlices(RewriterBase &rewriter,
                                ArrayRef<Operation *> targets, Report &report,
                                SliceMemory *memory) {
  SmallVector<Operation *> all = addImpliedSites(targets, memory), changed;
  Driver driver(rewriter, report, memory);
  forEachSiteGroup(
      all, [](Operation *op) { return static_cast<bool>(Slice::get(op)); },
      [&](ArrayRef<Operation *> sites) {
        changed.append(all.size() > 1 ? driver.run(putProducersFirst(sites))
                                      : driver.run(sites));
      });
  return changed;
}

/// Has a pattern driver try the reads of `slice` again, since their chain is
/// shorter now.
static void revisitReads(RewriterBase &rewriter, Slice slice) {
  for (Operation *user : slice->getUsers())
    if (Slice::get(user).isRead())
      rewriter.modifyOpInPlace(user, [] {});
}

namespace {
template <typename Op>
struct MergeConsecutiveSlices : OpRewritePattern<Op> {
  using OpRewritePattern<Op>::OpRewritePattern;

  LogicalResult matchAndRewrite(Op op,
                                PatternRewriter &rewriter) const override {
    WriteAnalysis analysis(&memory);
    std::optional<Refusal> refusal = mergeAt(
        Slice::get(op), analysis, [](Operation *) { return false; },
        [&](const Merge &merge) {
          applyMerge(rewriter, indices, merge);
          analysis.reset();
          if (merge.read.op && isSlice(merge.read.form))
            revisitReads(rewriter, merge.read.op);
        });
    if (!refusal)
      return success();
    return rewriter.notifyMatchFailure(
        op, [&](Diagnostic &reason) { reason << refusal->str(); });
  }

  mutable IndexBuilder indices;
  mutable SliceMemory memory{/*maxWrittenUses=*/4096};
};
} // namespace

void scalpel::populateMergeTensorSlicesPatterns(RewritePatternSet &patterns) {
  patterns.add<MergeConsecutiveSlices<tensor::ExtractSliceOp>,
               MergeConsecutiveSlices<tensor::InsertSliceOp>,
               MergeConsecutiveSlices<tensor::ParallelInsertSliceOp>>(
      patterns.getContext());
}

void scalpel::populateMergeSubViewsPatterns(RewritePatternSet &patterns) {
  patterns.add<MergeConsecutiveSlices<memref::SubViewOp>>(
      patterns.getContext());
}
