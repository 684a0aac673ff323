//===- PatternDriver.cpp - Applying patterns at chosen ops ----------------===//

#include "scalpel/Targeting/PatternDriver.h"

#include "Succession.h"
#include "TidyRewriter.h"
#include "scalpel/Support/Prefetcher.h"
#include "scalpel/Support/ReachableBlocks.h"
#include "scalpel/Support/Sites.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::targeting;

/// The name of a pattern's class, without the namespaces in front.
static StringRef getPatternName(const Pattern &pattern) {
  StringRef name = pattern.getDebugName();
  size_t scope = name.take_front(name.find('<')).rfind("::");
  if (scope != StringRef::npos)
    name = name.drop_front(scope + 2);
  return name.empty() ? "an unnamed pattern" : name;
}

/// Whether any of `patterns` could have `op` as its root.
static bool mayMatch(const FrozenRewritePatternSet &patterns, Operation *op) {
  return patterns.getOpSpecificNativePatterns().contains(op->getName()) ||
         !patterns.getMatchAnyOpNativePatterns().empty() ||
         patterns.getPDLByteCode();
}

/// Upstream's driver erases such blocks before it starts.
static bool isUnreachable(Operation *op, ReachableBlocks &reachable) {
  for (; op && op->getBlock(); op = op->getParentOp())
    if (!reachable.contains(op->getBlock()))
      return true;
  return false;
}

namespace {
class Driver : public RewriterBase::ForwardingListener {
public:
  Driver(MLIRContext *context, const FrozenRewritePatternSet &patterns,
         OpBuilder::Listener *listener, Report &report,
         const PatternDriverOptions &options)
      : ForwardingListener(listener), rewriter(context, this, options.erase),
        patterns(patterns), applicator(patterns), report(report),
        options(options) {
    applicator.applyDefaultCostModel();
  }

  void addRoots(ArrayRef<Operation *> targets);
  PatternDriverResult run();

private:
  /// One of the first roots, and the rewrites that have followed from it.
  struct Lineage {
    Location location;
    bool isTarget;
    uint64_t rewrites = 0;
  };

  void addRoot(Operation *op, bool isTarget, ReachableBlocks &reachable,
               DominanceInfo &dominance);
  bool closesDeadLoop(Operation *op) const;
  bool tryPatterns(Operation *op);
  void countRewrite(const Pattern &pattern);
  void noteMiss(Operation *op, StringRef attempts);
  Report::Miss explainOverrun() const;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, Operation *newOp) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;
  void notifyMatchFailure(Location loc,
                          function_ref<void(Diagnostic &)> explain) override;

  TidyRewriter rewriter;
  const FrozenRewritePatternSet &patterns;
  PatternApplicator applicator;
  Succession succession;
  Report &report;
  const PatternDriverOptions &options;

  SmallVector<Lineage, 0> lineages;
  OpList roots;
  /// The index of each root's lineage.
  OpTable<unsigned> lineageOf;
  unsigned current = 0;
  OpList pending;
  /// What the last rewrites made. It goes before `pending`, so that a cycle
  /// reaches the limit at one root, not at all of them together.
  OpList followUps;
  /// The roots that have lost a user in this attempt.
  OpList relieved;
  OpList changed;
  /// The headers of the loops that each lineage's branch closes.
  DenseSet<std::pair<unsigned, Block *>> backEdges;

  /// What the pattern that is being tried has said.
  SmallVector<std::string> reasons;
  /// The patterns that applied in the second half of a lineage's allowance.
  llvm::SetVector<std::pair<size_t, StringRef>> latePatterns;
};
} // namespace

void Driver::addRoot(Operation *op, bool isTarget, ReachableBlocks &reachable,
                     DominanceInfo &dominance) {
  if (!isTarget && !mayMatch(patterns, op))
    return;
  std::optional<Refusal> reason =
      options.protect ? options.protect(op) : std::nullopt;
  if (!reason && isUnreachable(op, reachable))
    reason = Refusal(
        "this op is in an unreachable block, where patterns cannot be trusted");
  if (reason) {
    if (isTarget)
      report.missed(op->getLoc(), *reason);
    return;
  }
  for (Block *successor : op->getSuccessors())
    if (dominance.dominates(successor, op->getBlock()))
      backEdges.insert({lineages.size(), successor});
  lineageOf[op] = lineages.size();
  lineages.push_back({op->getLoc(), isTarget});
  roots.insert(op);
}

void Driver::addRoots(ArrayRef<Operation *> targets) {
  ReachableBlocks reachable;
  DominanceInfo dominance;
  walkTargets(targets, [&](Operation *op, bool isTarget) {
    // That no pattern rewrites a mere container needs no remark.
    bool isContainer = options.nested && op->getNumRegions() != 0;
    addRoot(op, isTarget && !isContainer, reachable, dominance);
    return options.nested ? WalkResult::advance() : WalkResult::skip();
  });
}

PatternDriverResult Driver::run() {
  llvm::scope_exit release([&] { report.releaseMisses(); });
  Prefetcher ahead;
  // A rewrite can make any root match, by way of a use count for one, so only a
  // round without changes shows the end. Its reasons are the ones that stand.
  for (bool progress = true; std::exchange(progress, false);) {
    report.holdMisses();
    pending = roots;
    while (!followUps.empty() || !pending.empty()) {
      Operation *op = (followUps.empty() ? pending : followUps).takeFirst();
      ahead.reach(op);
      current = lineageOf.lookup(op);
      if (closesDeadLoop(op))
        continue;
      progress |= tryPatterns(op);
      if (lineages[current].rewrites > options.maxRewrites)
        return {changed.takeAll(), explainOverrun()};
    }
  }
  return {changed.takeAll(), std::nullopt};
}

/// Whether `op` closes a loop that rewrites have cut off. Merging the blocks at
/// its two ends would make ops use their own results. Asking each branch
/// whether it can be reached would take quadratic time.
bool Driver::closesDeadLoop(Operation *op) const {
  return llvm::any_of(op->getSuccessors(), [&](Block *header) {
    return backEdges.contains({current, header}) &&
           header->getUniquePredecessor() &&
           llvm::none_of(llvm::inverse_depth_first(header),
                         [](Block *block) { return block->isEntryBlock(); });
  });
}

bool Driver::tryPatterns(Operation *op) {
  Location location = op->getLoc();
  OperationName name = op->getName();
  std::string attempts;
  auto onFailure = [&](const Pattern &pattern) {
    if (report.wantsReasons())
      attempts += concatText(
          attempts.empty() ? "" : "; ", "[", getPatternName(pattern), "] ",
          reasons.empty() ? "gave no reason" : llvm::join(reasons, ", "));
    reasons.clear();
  };
  auto onSuccess = [&](const Pattern &pattern) {
    countRewrite(pattern);
    report.passed(location, getPatternName(pattern), " rewrote ", name);
    reasons.clear();
    return success();
  };
  rewriter.begin(op);
  succession.begin(op);
  bool rewritten = succeeded(applicator.matchAndRewrite(
      op, rewriter, /*canApply=*/{}, onFailure, onSuccess));
  // Some patterns create ops before they fail.
  rewriter.eraseLeftovers();
  succession.finish(rewriter);
  // Trying the producers now saves a round for each link of a chain.
  while (Operation *producer = relieved.takeFirst())
    if (rewritten)
      pending.insert(producer);
  if (!roots.contains(op))
    return rewritten;
  if (rewritten) {
    changed.insert(op);
    followUps.insert(op);
  } else if (report.wantsReasons() && lineages[current].rewrites == 0) {
    noteMiss(op, attempts);
  }
  return rewritten;
}

void Driver::countRewrite(const Pattern &pattern) {
  if (++lineages[current].rewrites > options.maxRewrites / 2)
    latePatterns.insert({current, getPatternName(pattern)});
}

void Driver::noteMiss(Operation *op, StringRef attempts) {
  if (!attempts.empty())
    report.missed(op->getLoc(), Refusal("no pattern rewrote ", op->getName(),
                                        ": ", attempts.str()));
  else if (lineages[current].isTarget)
    report.missed(op->getLoc(),
                  Refusal("no pattern has ", op->getName(), " as its root",
                          op->getNumRegions() != 0
                              ? "; {nested} also tries the ops inside it"
                              : ""));
}

Report::Miss Driver::explainOverrun() const {
  SmallVector<StringRef> names;
  for (auto [lineage, name] : latePatterns)
    if (lineage == current)
      names.push_back(name);
  llvm::sort(names);
  return {lineages[current].location,
          Refusal("still applying here: ", llvm::join(names, ", "))};
}

void Driver::notifyOperationInserted(Operation *op,
                                     OpBuilder::InsertPoint previous) {
  // An op that has a previous place was only moved.
  if (!previous.isSet()) {
    succession.noteCreated(op);
    lineageOf[op] = current;
    roots.insert(op);
    followUps.insert(op);
    changed.insert(op);
  }
  ForwardingListener::notifyOperationInserted(op, previous);
}

void Driver::notifyOperationModified(Operation *op) {
  if (roots.contains(op))
    pending.insert(op);
  ForwardingListener::notifyOperationModified(op);
}

void Driver::notifyOperationReplaced(Operation *op, Operation *newOp) {
  succession.noteReplaced(op, newOp->getResults());
  ForwardingListener::notifyOperationReplaced(op, newOp);
}

void Driver::notifyOperationReplaced(Operation *op, ValueRange values) {
  succession.noteReplaced(op, values);
  ForwardingListener::notifyOperationReplaced(op, values);
}

void Driver::notifyOperationErased(Operation *op) {
  if (Operation *namesake = succession.noteErased(op))
    ForwardingListener::notifyOperationReplaced(op, namesake);
  for (Value operand : op->getOperands())
    if (operand && roots.contains(operand.getDefiningOp()))
      relieved.insert(operand.getDefiningOp());
  if (roots.remove(op))
    for (OpList *list : {&pending, &followUps, &relieved, &changed})
      list->remove(op);
  ForwardingListener::notifyOperationErased(op);
}

void Driver::notifyMatchFailure(Location loc,
                                function_ref<void(Diagnostic &)> explain) {
  if (report.wantsReasons()) {
    Diagnostic reason(loc, DiagnosticSeverity::Remark);
    explain(reason);
    reasons.push_back(reason.str());
  }
  ForwardingListener::notifyMatchFailure(loc, explain);
}

PatternDriverResult
scalpel::applyPatternsAt(ArrayRef<Operation *> targets,
                         const FrozenRewritePatternSet &patterns,
                         OpBuilder::Listener *listener, Report &report,
                         const PatternDriverOptions &options) {
  if (targets.empty())
    return {};
  Driver driver(targets.front()->getContext(), patterns, listener, report,
                options);
  driver.addRoots(targets);
  return driver.run();
}
