//===- SiteRewrite.cpp - What the site-rewriting ops share ----------------===//

#include "SiteRewrite.h"

#include "Graveyard.h"
#include "PayloadWatch.h"
#include "scalpel/Support/ScopedListener.h"

using namespace mlir;
using namespace mlir::scalpel;

/// More notes than this would bury the error. Remarks give them all.
static constexpr size_t kMaxNotes = 20;

namespace {
/// Notices any change. A rewrite that only erases ops returns none, so its
/// result does not tell. An op that comes and goes again is no change.
struct ChangeDetector : ScopedListener {
  using ScopedListener::ScopedListener;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    if (!changed && !previous.isSet())
      created.insert(op);
    ForwardingListener::notifyOperationInserted(op, previous);
  }
  void notifyOperationModified(Operation *op) override {
    changed = changed || !created.contains(op);
    ForwardingListener::notifyOperationModified(op);
  }
  void notifyOperationErased(Operation *op) override {
    changed = changed || !created.erase(op);
    ForwardingListener::notifyOperationErased(op);
  }

  bool changed = false;
  DenseSet<Operation *> created;
};
} // namespace

StringRef scalpel::getRemarkName(Operation *transformOp) {
  return transformOp->getName().stripDialect();
}

DiagnosedSilenceableFailure scalpel::failWithMisses(Operation *transformOp,
                                                    const Twine &message,
                                                    const Report &report) {
  DiagnosedSilenceableFailure failure =
      emitSilenceableFailure(transformOp->getLoc(), message);
  ArrayRef<Report::Miss> misses = report.getMisses();
  for (const Report::Miss &miss : misses.take_front(kMaxNotes))
    failure.attachNote(miss.location) << miss.reason.str();
  if (misses.size() > kMaxNotes)
    failure.attachNote() << "and " << misses.size() - kMaxNotes
                         << " more; --remarks-filter=scalpel shows them all";
  return failure;
}

DiagnosedSilenceableFailure
scalpel::applySiteRewrite(Operation *transformOp, bool requireChange,
                          transform::TransformResults &results,
                          transform::TransformState &state,
                          SiteRewrite rewrite) {
  MLIRContext *context = transformOp->getContext();
  SmallVector<Operation *> targets =
      getLiveOps(state, transformOp->getOperand(0));
  Report report(context, getRemarkName(transformOp), requireChange);
  HandleKeepingRewriter rewriter(context, state);
  ChangeDetector detector(rewriter);
  CallIndexKeeper keeper(rewriter, state);

  SmallVector<Operation *> changed = rewrite(rewriter, targets, report);
  setResultOps(results, transformOp, changed);
  if (!requireChange || detector.changed || !changed.empty())
    return DiagnosedSilenceableFailure::success();

  DiagnosedSilenceableFailure failure =
      failWithMisses(transformOp,
                     targets.empty() ? "nothing changed: the handle is empty"
                                     : "nothing changed",
                     report);
  if (!targets.empty() && report.getMisses().empty())
    failure.attachNote(targets.front()->getLoc())
        << "this target holds no op that " << getRemarkName(transformOp)
        << " rewrites";
  return failure;
}
