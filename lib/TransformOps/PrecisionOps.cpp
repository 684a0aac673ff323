//===- PrecisionOps.cpp - Precision ops -----------------------------------===//

#include "Handles.h"
#include "OpGroups.h"
#include "Running.h"
#include "SiteRewrite.h"
#include "scalpel/Precision/Calibrate.h"
#include "scalpel/Precision/ToleranceSearch.h"
#include "scalpel/Retype/Retype.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/PrecisionOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/PrecisionOps.cpp.inc"

/// The body of `apply` for an op that runs its targets and then changes them.
static DiagnosedSilenceableFailure applyAfterRunning(
    Operation *op, RunOptions options, transform::TransformResults &results,
    transform::TransformState &state,
    function_ref<PrecisionResult(RewriterBase &, RunTargets &, Report &)>
        change) {
  llvm::Expected<RunTargets> targets =
      findRunTargets(op->getOperand(0), state, std::move(options));
  if (!targets) {
    setResultOps(results, op, {});
    return failWithError(op, targets.takeError());
  }
  Report report(op->getContext(), getRemarkName(op));
  HandleKeepingRewriter rewriter(op->getContext(), state);
  PrecisionResult result = change(rewriter, *targets, report);
  setResultOps(results, op, result.ops);
  return result.fault ? failWithFault(op, *result.fault)
                      : DiagnosedSilenceableFailure::success();
}

LogicalResult CalibrateRangesOp::verify() { return verifyRunAttributes(*this); }

DiagnosedSilenceableFailure
CalibrateRangesOp::apply(transform::TransformRewriter &,
                         transform::TransformResults &results,
                         transform::TransformState &state) {
  return applyAfterRunning(
      *this, getRunOptions(*this, /*defaultSamples=*/256, /*defaultSeed=*/1),
      results, state,
      [](RewriterBase &rewriter, RunTargets &targets, Report &report) {
        return calibrateRanges(rewriter, targets.root, targets.entries,
                               targets.experiment, report);
      });
}

LogicalResult RetypeWithinToleranceOp::verify() {
  RetypeOptions options;
  options.from = getFrom();
  options.to = getTo();
  if (std::optional<Refusal> refusal = checkRetypeOptions(options))
    return emitOpError(refusal->str());
  if (!getRtol() && !getAtol())
    return emitOpError("needs 'rtol' or 'atol'");
  return verifyRunAttributes(*this);
}

DiagnosedSilenceableFailure
RetypeWithinToleranceOp::apply(transform::TransformRewriter &,
                               transform::TransformResults &results,
                               transform::TransformState &state) {
  return applyAfterRunning(
      *this, getRunOptions(*this, /*defaultSamples=*/16), results, state,
      [&](RewriterBase &rewriter, RunTargets &targets, Report &report) {
        return retypeWithinTolerance(rewriter, targets.root, targets.functions,
                                     std::move(targets.experiment), getFrom(),
                                     getTo(), getTolerance(*this), report);
      });
}

namespace {
struct PrecisionOps : transform::TransformDialectExtension<PrecisionOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrecisionOps)
  using Base::Base;

  void init() {
    addCustomInitializationStep(loadRetypeDialects);
    registerTransformOps<
#define GET_OP_LIST
#include "scalpel/TransformOps/PrecisionOps.cpp.inc"
        >();
  }
};
} // namespace

void scalpel::registerPrecisionOps(DialectRegistry &registry) {
  registry.addExtensions<PrecisionOps>();
}
