//===- CastOps.cpp - Cast ops ---------------------------------------------===//

#include "Graveyard.h"
#include "Handles.h"
#include "OpGroups.h"
#include "PayloadWatch.h"
#include "SiteRewrite.h"
#include "scalpel/Casts/FoldCasts.h"
#include "scalpel/Casts/RankCasts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/CastOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/CastOps.cpp.inc"

DiagnosedSilenceableFailure
FoldCastExpandOp::apply(transform::TransformRewriter &,
                        transform::TransformResults &results,
                        transform::TransformState &state) {
  return applySiteRewrite(*this, getRequireChange(), results, state,
                          foldCastsIntoViews);
}

void ApplyFoldCastExpandPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateFoldCastsIntoViewsPatterns(patterns);
}

DiagnosedSilenceableFailure
RepairRankCastsOp::apply(transform::TransformRewriter &,
                         transform::TransformResults &results,
                         transform::TransformState &state) {
  // The failure needs the reasons even without `require_change`.
  Report report(getContext(), getRemarkName(*this), /*keepMisses=*/true);
  HandleKeepingRewriter rewriter(getContext(), state);
  CallIndexKeeper keeper(rewriter, state);
  FailureOr<SmallVector<Operation *>> reshapes =
      repairRankCasts(rewriter, getLiveOps(state, getTargets()), report);
  setResultOps(results, *this, reshapes.value_or(SmallVector<Operation *>()));
  if (failed(reshapes))
    return failWithMisses(*this, "a cast has no view that could replace it",
                          report);
  if (getRequireChange() && reshapes->empty())
    return failWithMisses(*this, "nothing changed: no cast needs a repair",
                          report);
  return DiagnosedSilenceableFailure::success();
}

namespace {
struct CastOps : transform::TransformDialectExtension<CastOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CastOps)
  using Base::Base;

  void init() {
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<memref::MemRefDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "scalpel/TransformOps/CastOps.cpp.inc"
        >();
  }
};
} // namespace

void scalpel::registerCastOps(DialectRegistry &registry) {
  registry.addExtensions<CastOps>();
}
