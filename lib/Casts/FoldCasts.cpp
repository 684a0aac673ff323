//===- FoldCasts.cpp - Folding memref casts into views --------------------===//

#include "scalpel/Casts/FoldCasts.h"

#include "Accesses.h"
#include "CastRuns.h"
#include "ViewPlanner.h"
#include "scalpel/Support/Erasure.h"
#include "scalpel/Support/Prefetcher.h"
#include "scalpel/Support/Sites.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

/// A pattern remembers nothing from one root to the next, so without a limit it
/// would take quadratic time on a run of casts that has a view on each.
static constexpr size_t kMaxRunForPattern = 32;

namespace {
/// Folds casts into views. It erases only casts before `finish`, after which it
/// can go on to another function.
class CastFolder {
public:
  /// `report` is null for a pattern, whose driver does the explaining.
  CastFolder(RewriterBase &rewriter, PlanCache &plans, Report *report)
      : rewriter(rewriter), report(report),
        runs(report ? SIZE_MAX : kMaxRunForPattern), planner(plans) {}

  /// Folds the cast before `view`, and goes on down the views that follow.
  /// Returns the reason if `view` is left alone.
  std::optional<Refusal> foldChain(Operation *view);

  /// Erases what the folds left unused, and returns the changed views.
  SmallVector<Operation *> finish();

private:
  /// Has `finish` report `view` as left alone, unless it changes by then.
  void noteMiss(Operation *view, const Refusal &reason);
  std::optional<Refusal> foldCast(Operation *view);
  void retype(Operation *view, const ViewPlan &plan, Value source);
  bool passNewType(OpOperand &use, const ViewPlan &plan);
  void revisitViewsBehind(memref::CastOp cast);
  void eraseUnusedCasts(Value value);

  RewriterBase &rewriter;
  Report *report;
  CastRuns runs;
  ViewPlanner planner;
  /// Views whose source has its new type already.
  SmallVector<std::pair<Operation *, SharedPlan>> planned;
  /// Views behind casts whose source has a new type.
  OpList revisits;
  OpList retypedCasts;
  SmallVector<Value> released;
  OpList changed;
  /// Held back, since a later fold further up a chain may change these views.
  llvm::MapVector<Operation *, Refusal> misses;
};
} // namespace

/// Why no cast before `view` can be folded.
static Refusal explainSource(Operation *view) {
  auto cast = view->getOperand(0).getDefiningOp<memref::CastOp>();
  if (!cast)
    return Refusal("the source is not the result of a memref.cast");
  Type from = getRankedSource(cast).getType();
  Type to = cast.getType();
  if (auto ranked = dyn_cast<MemRefType>(from))
    if (Decision<Layout> layout = Layout::of(ranked); !layout)
      return layout.getRefusal();
  if (isa<MemRefType>(from) && !memref::CastOp::areCastCompatible(from, to))
    return Refusal("casting ", from, " to ", to,
                   " through an unranked memref is undefined; "
                   "transform.repair_rank_casts replaces it with a view");
  if (castOnlyForgets(from, to))
    return Refusal("the source is defined in terms of itself");
  return Refusal("the cast from ", from, " to ", to,
                 " asserts something that its source's type does not say");
}

void CastFolder::noteMiss(Operation *view, const Refusal &reason) {
  if (report && report->wantsReasons())
    misses.insert_or_assign(view, reason);
}

std::optional<Refusal> CastFolder::foldChain(Operation *view) {
  if (std::optional<Refusal> refusal = foldCast(view)) {
    noteMiss(view, *refusal);
    return refusal;
  }
  while (Operation *next = revisits.takeFirst())
    if (std::optional<Refusal> refusal = foldCast(next))
      noteMiss(next, *refusal);
  return std::nullopt;
}

std::optional<Refusal> CastFolder::foldCast(Operation *view) {
  Value source = view->getOperand(0);
  Value origin = runs.findOrigin(source);
  if (!origin)
    return Refusal(
        "the source comes through more than ", kMaxRunForPattern,
        " casts in a row, which only transform.fold_cast_expand follows");
  if (origin == source || origin == view->getResult(0))
    return explainSource(view);
  SharedPlan plan = planner.plan(view, cast<MemRefType>(origin.getType()));
  if (!*plan)
    return plan->getRefusal();

  retype(view, **plan, origin);
  eraseUnusedCasts(source);
  while (!planned.empty()) {
    auto [next, nextPlan] = planned.pop_back_val();
    retype(next, **nextPlan, next->getOperand(0));
  }
  return std::nullopt;
}

void CastFolder::retype(Operation *view, const ViewPlan &plan, Value source) {
  Value result = view->getResult(0);
  Type oldType = result.getType();
  // The users decide while they still verify. Stopping at a type that stays the
  // same keeps a chain linear, in whatever order its casts are folded.
  llvm::SmallPtrSet<OpOperand *, 4> needOldType;
  if (plan.type != oldType)
    for (OpOperand &use : result.getUses())
      if (!passNewType(use, plan))
        needOldType.insert(&use);

  rewriter.modifyOpInPlace(view, [&] {
    view->setOperand(0, source);
    applyViewPlan(view, plan, released);
  });
  if (!needOldType.empty()) {
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPointAfter(view);
    Value castBack =
        memref::CastOp::create(rewriter, view->getLoc(), oldType, result);
    rewriter.replaceUsesWithIf(result, castBack, [&](OpOperand &use) {
      return needOldType.contains(&use);
    });
  }
  changed.insert(view);
  if (report)
    report->passed(view->getLoc(), "folded the cast into ", view->getName(),
                   ", whose type is now ", plan.type);
}

/// Arranges for `use` to take the new type of its operand, if it can.
bool CastFolder::passNewType(OpOperand &use, const ViewPlan &plan) {
  if (!plan.impliesOldType)
    return false;
  Operation *user = use.getOwner();
  if (isFoldableView(user)) {
    SharedPlan next = planner.plan(user, plan.type);
    if (*next)
      planned.emplace_back(user, next);
    else
      noteMiss(user, next->getRefusal());
    return static_cast<bool>(*next);
  }
  if (auto cast = dyn_cast<memref::CastOp>(user)) {
    if (!memref::CastOp::areCastCompatible(plan.type, cast.getType()))
      return false;
    retypedCasts.insert(cast);
    revisitViewsBehind(cast);
  } else if (!isa<memref::DeallocOp, memref::ExtractAlignedPointerAsIndexOp,
                  memref::ExtractStridedMetadataOp, memref::ReinterpretCastOp>(
                 user) &&
             !isAccessThatAccepts(use, plan.layout)) {
    return false;
  }
  // A pattern driver may find more to do at this user now.
  rewriter.modifyOpInPlace(user, [] {});
  return true;
}

void CastFolder::revisitViewsBehind(memref::CastOp cast) {
  SmallVector<Operation *> casts = {cast};
  while (!casts.empty()) {
    for (Operation *user : casts.pop_back_val()->getUsers()) {
      if (isa<memref::CastOp>(user))
        casts.push_back(user);
      else if (isFoldableView(user))
        revisits.insert(user);
    }
  }
}

/// Erases the run of casts that ends in `value` as far as nothing else uses it.
void CastFolder::eraseUnusedCasts(Value value) {
  while (value.use_empty()) {
    auto cast = value.getDefiningOp<memref::CastOp>();
    value = cast.getSource();
    runs.forget(cast);
    retypedCasts.remove(cast);
    rewriter.eraseOp(cast);
  }
}

SmallVector<Operation *> CastFolder::finish() {
  for (auto &[view, reason] : misses)
    if (!changed.contains(view))
      report->missed(view->getLoc(), reason);
  while (auto cast =
             cast_if_present<memref::CastOp>(retypedCasts.takeFirst())) {
    if (cast.getType() == cast.getSource().getType() && !cast->use_empty()) {
      rewriter.replaceAllOpUsesWith(cast, cast.getSource());
      released.push_back(cast);
    }
  }
  ErasureGuard guard(rewriter, {&changed});
  eraseUnusedProducers(rewriter, released);
  runs.forgetAll();
  planner.forgetValues();
  misses.clear();
  released.clear();
  return changed.takeAll();
}

SmallVector<Operation *>
scalpel::foldCastsIntoViews(RewriterBase &rewriter,
                            ArrayRef<Operation *> targets, Report &report) {
  auto takesCast = [](Operation *view) {
    return view->getOperand(0).getDefiningOp<memref::CastOp>();
  };
  SmallVector<Operation *> scopes;
  // Such a view is a site only if it is named, and then gets a remark.
  DenseSet<Operation *> namedWithoutCast;
  Prefetcher ahead;
  for (Operation *target : targets) {
    ahead.reach(target);
    if (isa<memref::CastOp>(target))
      llvm::copy_if(target->getUsers(), std::back_inserter(scopes),
                    isFoldableView);
    else
      scopes.push_back(target);
    if (isFoldableView(target) && !takesCast(target))
      namedWithoutCast.insert(target);
  }

  PlanCache plans;
  CastFolder folder(rewriter, plans, &report);
  SmallVector<Operation *> changed;
  forEachSiteGroup(
      scopes,
      [&](Operation *op) {
        return isFoldableView(op) &&
               (takesCast(op) || namedWithoutCast.contains(op));
      },
      [&](ArrayRef<Operation *> sites) {
        for (Operation *site : sites) {
          ahead.reach(site);
          folder.foldChain(site);
        }
        changed.append(folder.finish());
      });
  return changed;
}

namespace {
struct FoldCastIntoView : RewritePattern {
  FoldCastIntoView(StringRef rootName, MLIRContext *context)
      : RewritePattern(rootName, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *view,
                                PatternRewriter &rewriter) const override {
    CastFolder folder(rewriter, plans, /*report=*/nullptr);
    if (std::optional<Refusal> refusal = folder.foldChain(view))
      return rewriter.notifyMatchFailure(
          view, [&](Diagnostic &reason) { reason << refusal->str(); });
    folder.finish();
    return success();
  }

  mutable PlanCache plans;
};
} // namespace

void scalpel::populateFoldCastsIntoViewsPatterns(RewritePatternSet &patterns) {
  for (StringRef name : {memref::ExpandShapeOp::getOperationName(),
                         memref::CollapseShapeOp::getOperationName(),
                         memref::SubViewOp::getOperationName(),
                         memref::TransposeOp::getOperationName()})
    patterns.add<FoldCastIntoView>(name, patterns.getContext());
}
