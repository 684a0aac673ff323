//===- ExecutionOps.cpp - Execution ops -----------------------------------===//

#include "Graveyard.h"
#include "Handles.h"
#include "OpGroups.h"
#include "Running.h"
#include "SiteRewrite.h"
#include "scalpel/Execution/Checkpoint.h"
#include "scalpel/Support/ScriptOps.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/ExecutionOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/ExecutionOps.cpp.inc"

//===----------------------------------------------------------------------===//
// CheckEquivalenceOp
//===----------------------------------------------------------------------===//

LogicalResult CheckEquivalenceOp::verify() {
  Block *body = getBody();
  if (body->getNumArguments() != 1 ||
      !isa<transform::TransformHandleTypeInterface>(
          body->getArgument(0).getType()))
    return emitOpError("needs a region with one argument, an op handle");
  if (body->back().getNumOperands() != 0)
    return emitOpError("needs a region that yields nothing");
  for (Operation &op : body->without_terminator())
    if (!isa<transform::TransformOpInterface>(op))
      return emitOpError("holds '")
             << op.getName() << "', which is no transform";
  return verifyRunAttributes(*this);
}

/// The payload, and the clones that `transform.alternatives` keeps outside it.
static std::vector<Checkpoint> savePayload(transform::TransformState &state,
                                           ArrayRef<func::FuncOp> functions) {
  SetVector<Operation *> roots;
  roots.insert(getOutermostOp(state.getTopLevel()));
  for (func::FuncOp function : functions)
    roots.insert(getOutermostOp(function));
  return std::vector<Checkpoint>(roots.begin(), roots.end());
}

static void restorePayload(std::vector<Checkpoint> checkpoints,
                           const HandleSizes &sizes,
                           transform::TransformState &state, Location culprit) {
  StringRef reason =
      "this check failed, and restored the payload that the handle was into";
  // An op that the region erased comes back as a copy, which no handle holds.
  invalidateShrunkHandles(state, sizes, culprit, reason);
  auto &discarded = getOrAddExtension<DiscardedPayload>(state);
  // The script may be in the payload's own module, and it is still running.
  for (Checkpoint &checkpoint : checkpoints) {
    discarded.modules.push_back(std::move(checkpoint).restore(isScriptOp));
    invalidateHandlesInside(state, *discarded.modules.back(), culprit, reason);
  }
}

static DiagnosedSilenceableFailure
applyRegion(CheckEquivalenceOp op, transform::TransformState &state) {
  SmallVector<Operation *> targets = getLiveOps(state, op.getTargets());
  auto scope = state.make_region_scope(op.getBodyRegion());
  if (failed(state.mapBlockArguments(op.getBody()->getArgument(0), targets)))
    return DiagnosedSilenceableFailure::definiteFailure();
  for (Operation &inner : op.getBody()->without_terminator()) {
    DiagnosedSilenceableFailure result =
        state.applyTransform(cast<transform::TransformOpInterface>(inner));
    if (!result.succeeded())
      return result;
  }
  return DiagnosedSilenceableFailure::success();
}

/// Compares the runs, explains each, and sets `largestError`.
static DiagnosedSilenceableFailure judge(CheckEquivalenceOp op,
                                         ArrayRef<Run> before,
                                         ArrayRef<Run> after,
                                         std::optional<double> &largestError) {
  Report report(op.getContext(), getRemarkName(op));
  SmallVector<Comparison, 0> comparisons =
      compare(before, after, getTolerance(op));
  for (auto [old, comparison] : llvm::zip_equal(before, comparisons)) {
    if (comparison.verdict == Verdict::Same)
      report.analysis(old.location, "@", old.function,
                      " is the same; the largest error is ",
                      llvm::format("%.3g, or %.2g of the largest value",
                                   comparison.largestError,
                                   comparison.relativeError));
    else
      report.missed(comparison.location, Refusal("", comparison.message));
  }
  largestError = getLargestError(comparisons);
  if (std::optional<Fault> failure = findFailure(comparisons))
    return failWithFault(op, *failure);
  return DiagnosedSilenceableFailure::success();
}

static DiagnosedSilenceableFailure check(CheckEquivalenceOp op,
                                         transform::TransformState &state,
                                         std::optional<double> &largestError) {
  llvm::Expected<RunTargets> targets = findRunTargets(
      op.getTargets(), state, getRunOptions(op, RunOptions().samples));
  if (!targets)
    return failWithError(op, targets.takeError());
  SmallVector<Run, 0> before = targets->experiment.run(targets->root);
  if (std::optional<Fault> fault = findFault(before))
    return failWithFault(op, *fault);

  std::vector<Checkpoint> checkpoints = savePayload(state, targets->functions);
  HandleSizes sizes = getHandleSizes(state);
  auto applyAndJudge = [&] {
    DiagnosedSilenceableFailure applied = applyRegion(op, state);
    if (!applied.succeeded())
      return applied;
    return judge(op, before, targets->experiment.run(targets->root),
                 largestError);
  };
  DiagnosedSilenceableFailure result = applyAndJudge();
  if (result.isSilenceableFailure())
    restorePayload(std::move(checkpoints), sizes, state, op.getLoc());
  return result;
}

DiagnosedSilenceableFailure
CheckEquivalenceOp::apply(transform::TransformRewriter &rewriter,
                          transform::TransformResults &results,
                          transform::TransformState &state) {
  std::optional<double> largestError;
  DiagnosedSilenceableFailure result = check(*this, state, largestError);
  SmallVector<Attribute, 1> params;
  if (largestError)
    params.push_back(rewriter.getF64FloatAttr(*largestError));
  results.setParams(cast<OpResult>(getError()), params);
  return result;
}

//===----------------------------------------------------------------------===//
// MeasureRuntimeOp
//===----------------------------------------------------------------------===//

LogicalResult MeasureRuntimeOp::verify() { return verifyRunAttributes(*this); }

static DiagnosedSilenceableFailure measure(MeasureRuntimeOp op,
                                           transform::TransformState &state,
                                           SmallVector<Attribute> &medians) {
  llvm::Expected<RunTargets> targets = findRunTargets(
      op.getTargets(), state, getRunOptions(op, /*defaultSamples=*/1),
      /*callsEach=*/true);
  if (!targets)
    return failWithError(op, targets.takeError());
  SmallVector<Run, 0> runs = targets->experiment.time(targets->root);
  if (std::optional<Fault> fault = findFault(runs))
    return failWithFault(op, *fault);

  Report report(op.getContext(), getRemarkName(op));
  for (const Run &run : runs) {
    const Timing &timing = run.timing;
    medians.push_back(Builder(op).getF64FloatAttr(timing.median));
    report.analysis(run.location, "@", run.function, " takes ",
                    formatSeconds(timing.median), " (quartiles ",
                    formatSeconds(timing.firstQuartile), " to ",
                    formatSeconds(timing.thirdQuartile), ", ", timing.calls,
                    " calls); allocations: ", timing.allocations,
                    ", copies: ", timing.copies);
  }
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
MeasureRuntimeOp::apply(transform::TransformRewriter &rewriter,
                        transform::TransformResults &results,
                        transform::TransformState &state) {
  SmallVector<Attribute> medians;
  DiagnosedSilenceableFailure result = measure(*this, state, medians);
  results.setParams(cast<OpResult>(getSeconds()), medians);
  return result;
}

namespace {
struct ExecutionOps : transform::TransformDialectExtension<ExecutionOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExecutionOps)
  using Base::Base;

  void init() {
    registerTransformOps<
#define GET_OP_LIST
#include "scalpel/TransformOps/ExecutionOps.cpp.inc"
        >();
  }
};
} // namespace

void scalpel::registerExecutionOps(DialectRegistry &registry) {
  registry.addExtensions<ExecutionOps>();
}
