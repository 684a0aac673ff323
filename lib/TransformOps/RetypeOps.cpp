//===- RetypeOps.cpp - Retype ops -----------------------------------------===//

#include "BareErrors.h"
#include "Graveyard.h"
#include "Handles.h"
#include "OpGroups.h"
#include "PayloadWatch.h"
#include "SiteRewrite.h"
#include "scalpel/Retype/Retype.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/RetypeOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/RetypeOps.cpp.inc"

/// The options that do not depend on the payload.
static RetypeOptions getOptions(RetypeFunctionTensorsOp op) {
  RetypeOptions options;
  options.from = op.getFrom();
  options.to = op.getTo();
  if (FloatAttr scale = op.getScaleAttr())
    options.quantization = {
        scale.getValueAsDouble(),
        static_cast<int64_t>(op.getZeroPoint().value_or(0))};
  if (ArrayAttr names = op.getGenericOpsAttr())
    llvm::append_range(options.genericOps, names.getAsValueRange<StringAttr>());
  options.keepSignature = op.getKeepSignature();
  options.keepBody = op.getKeepBody();
  options.followCalls = op.getFollowCalls();
  options.narrowAccumulators = op.getNarrowAccumulators();
  options.narrowLoops = op.getNarrowLoops();
  return options;
}

LogicalResult RetypeFunctionTensorsOp::verify() {
  if (getZeroPoint() && !getScale())
    return emitOpError("takes a 'zero_point' only with a 'scale'");
  if (std::optional<Refusal> refusal = checkRetypeOptions(getOptions(*this)))
    return emitOpError(refusal->str());
  return success();
}

DiagnosedSilenceableFailure
RetypeFunctionTensorsOp::apply(transform::TransformRewriter &,
                               transform::TransformResults &results,
                               transform::TransformState &state) {
  RetypeOptions options = getOptions(*this);
  options.calls = &getCallIndex(state);
  if (getExcept())
    llvm::append_range(options.except, getLiveOps(state, getExcept()));
  auto functions = getLiveOps(state, getFunctions());

  Report report(getContext(), getRemarkName(*this));
  RetypeResult result;
  {
    HandleKeepingRewriter rewriter(getContext(), state);
    CallIndexKeeper keeper(rewriter, state);
    BareErrors bare(state);
    result = retypeFunctionTensors(rewriter, functions, options, report);
  }
  setResultOps(results, *this, result.functions);
  if (!result.failure)
    return DiagnosedSilenceableFailure::success();
  DiagnosedSilenceableFailure failure = emitSilenceableError()
                                        << "cannot retype from " << options.from
                                        << " to " << options.to;
  failure.attachNote(result.failure->location) << result.failure->reason.str();
  return failure;
}

namespace {
struct RetypeOps : transform::TransformDialectExtension<RetypeOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RetypeOps)
  using Base::Base;

  void init() {
    addCustomInitializationStep(loadRetypeDialects);
    registerTransformOps<
#define GET_OP_LIST
#include "scalpel/TransformOps/RetypeOps.cpp.inc"
        >();
  }
};
} // namespace

void scalpel::registerRetypeOps(DialectRegistry &registry) {
  registry.addExtensions<RetypeOps>();
}
