//===- TargetingOps.cpp - Targeting ops -----------------------------------===//

#include "Graveyard.h"
#include "OpGroups.h"
#include "SiteRewrite.h"
#include "scalpel/Support/ScriptOps.h"
#include "scalpel/Targeting/Locations.h"
#include "scalpel/Targeting/PatternDriver.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/TargetingOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/TargetingOps.cpp.inc"

/// Why no pattern may have `op` as its root while `script` runs, if so.
static std::optional<Refusal> protectScript(Operation *op, Operation *script,
                                            Operation *payloadRoot) {
  for (Operation *holder = op; holder; holder = holder->getParentOp())
    if (isScriptOp(holder))
      return Refusal("this op is part of a transform script");
  if (op == payloadRoot || (op->getNumRegions() != 0 && op->isAncestor(script)))
    return Refusal("this op holds the script or the whole payload, so it is "
                   "never a root; {nested} tries the ops inside it");
  return std::nullopt;
}

LogicalResult ApplyPatternsAtOp::verify() {
  for (Operation &child : getPatterns().getOps()) {
    if (isa<transform::PatternDescriptorOpInterface>(child))
      continue;
    InFlightDiagnostic error = emitOpError("expects only pattern sets");
    error.attachNote(child.getLoc()) << "this op is not a pattern set";
    return error;
  }
  return success();
}

DiagnosedSilenceableFailure
ApplyPatternsAtOp::apply(transform::TransformRewriter &,
                         transform::TransformResults &results,
                         transform::TransformState &state) {
  RewritePatternSet patterns(getContext());
  for (auto set :
       getPatterns().getOps<transform::PatternDescriptorOpInterface>())
    set.populatePatternsWithState(patterns, state);
  FrozenRewritePatternSet frozen(std::move(patterns));

  auto protect = [&](Operation *op) {
    return protectScript(op, *this, state.getTopLevel());
  };
  PatternDriverOptions options;
  options.nested = getNested();
  options.maxRewrites = getMaxRewrites().value_or(options.maxRewrites);
  options.protect = protect;

  std::optional<Report::Miss> overrun;
  DiagnosedSilenceableFailure outcome = applySiteRewrite(
      *this, getRequireChange(), results, state,
      [&](HandleKeepingRewriter &rewriter, ArrayRef<Operation *> targets,
          Report &report) {
        auto bury = [&](RewriterBase &eraser, Operation *op) {
          rewriter.getGraveyard()->bury(eraser, op);
        };
        if (rewriter.isInLoop())
          options.erase = bury;
        PatternDriverResult result = applyPatternsAt(
            targets, frozen, rewriter.getListener(), report, options);
        overrun = std::move(result.overrun);
        return std::move(result.changed);
      });
  if (!overrun)
    return outcome;

  // The payload has changed, which a silenceable failure would deny.
  (void)outcome.silence();
  DiagnosedDefiniteFailure failure = emitDefiniteFailure();
  failure << "the patterns did not settle within " << options.maxRewrites
          << " rewrites of one root; if they form no cycle, raise max_rewrites";
  failure.attachNote(overrun->location) << overrun->reason.str();
  return failure;
}

DiagnosedSilenceableFailure
MatchLocationOp::apply(transform::TransformRewriter &,
                       transform::TransformResults &results,
                       transform::TransformState &state) {
  LocationQuery query{static_cast<unsigned>(getLine()), getColumn(),
                      getFile().value_or("")};
  SmallVector<Operation *> found =
      findOpsAt(getLiveOps(state, getScope()), query, isScriptOp);
  results.set(cast<OpResult>(getMatched()), found);
  if (found.empty())
    Report(getContext(), getRemarkName(*this))
        .missed(getLoc(),
                Refusal("no op in the scope starts at line ", query.line,
                        query.column ? concatText(", column ", *query.column)
                                     : std::string(),
                        query.file.empty() ? "" : " of ", query.file));
  return DiagnosedSilenceableFailure::success();
}

void MatchLocationOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getScopeMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::onlyReadsPayload(effects);
}

namespace {
struct TargetingOps : transform::TransformDialectExtension<TargetingOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TargetingOps)
  using Base::Base;

  void init() {
    registerTransformOps<
#define GET_OP_LIST
#include "scalpel/TransformOps/TargetingOps.cpp.inc"
        >();
  }
};
} // namespace

void scalpel::registerTargetingOps(DialectRegistry &registry) {
  registry.addExtensions<TargetingOps>();
}
