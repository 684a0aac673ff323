//===- SliceOps.cpp - Ops that merge slices -------------------------------===//

#include "OpGroups.h"
#include "PayloadWatch.h"
#include "SiteRewrite.h"

#include "scalpel/Slices/MergeSlices.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/SliceOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/SliceOps.cpp.inc"

DiagnosedSilenceableFailure
MergeConsecutiveSlicesOp::apply(transform::TransformRewriter &,
                                transform::TransformResults &results,
                                transform::TransformState &state) {
  return applySiteRewrite(*this, getRequireChange(), results, state,
                          [&](HandleKeepingRewriter &rewriter,
                              ArrayRef<Operation *> targets, Report &report) {
                            return mergeConsecutiveSlices(
                                rewriter, targets, report,
                                rewriter.isInLoop() ? &getSliceMemory(state)
                                                    : nullptr);
                          });
}

void ApplyMergeTensorSlicesPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateMergeTensorSlicesPatterns(patterns);
}

void ApplyMergeSubViewsPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateMergeSubViewsPatterns(patterns);
}

namespace {
struct SliceOps : transform::TransformDialectExtension<SliceOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SliceOps)
  using Base::Base;

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "scalpel/TransformOps/SliceOps.cpp.inc"
        >();
  }
};
} // namespace

void scalpel::registerSliceOps(DialectRegistry &registry) {
  registry.addExtensions<SliceOps>();
}
