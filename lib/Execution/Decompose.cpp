//===- Decompose.cpp - Ops that no pass lowers ----------------------------===//

#include "Decompose.h"

#include "scalpel/Support/CallIndex.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// The result has the leading dimensions of the indices, and then those of the
/// source, where each gathered one has size 1 or is left out.
static void expandGather(RewriterBase &rewriter, tensor::GatherOp op) {
  RankedTensorType type = op.getResultType();
  int64_t batchRank = op.getIndicesType().getRank() - 1;
  int64_t sourceRank = op.getSourceType().getRank();
  ArrayRef<int64_t> gathered = op.getGatherDims();
  bool keepsDims = type.getRank() == batchRank + sourceRank;
  // The dimension of the source that each further one of the result runs over.
  auto dims = llvm::filter_to_vector(llvm::seq(sourceRank), [&](int64_t dim) {
    return keepsDims || !llvm::is_contained(gathered, dim);
  });
  SmallVector<Value> sizes;
  for (int64_t dim : llvm::seq(type.getRank()))
    if (type.isDynamicDim(dim))
      sizes.push_back(tensor::DimOp::create(
          rewriter, op.getLoc(),
          dim < batchRank ? op.getIndices() : op.getSource(),
          dim < batchRank ? dim : dims[dim - batchRank]));

  auto readElement = [&](OpBuilder &body, Location location, ValueRange at) {
    ImplicitLocOpBuilder builder(location, body);
    SmallVector<Value> from(sourceRank);
    for (auto [dim, index] : llvm::zip_equal(dims, at.drop_front(batchRank)))
      from[dim] = index;
    for (auto [position, dim] : llvm::enumerate(gathered)) {
      SmallVector<Value> entry(at.take_front(batchRank));
      entry.push_back(arith::ConstantIndexOp::create(builder, position));
      from[dim] = tensor::ExtractOp::create(builder, op.getIndices(), entry);
      if (!from[dim].getType().isIndex())
        from[dim] = arith::IndexCastOp::create(builder, builder.getIndexType(),
                                               from[dim]);
    }
    tensor::YieldOp::create(
        builder, tensor::ExtractOp::create(builder, op.getSource(), from));
  };
  rewriter.replaceOpWithNewOp<tensor::GenerateOp>(op, type, sizes, readElement);
}

/// Bufferization cannot pass a tensor through a switch.
static void expandSwitch(RewriterBase &rewriter, cf::SwitchOp op) {
  op.getContext()->loadDialect<arith::ArithDialect>();
  Location location = op.getLoc();
  for (auto [index, destination] : llvm::enumerate(op.getCaseDestinations())) {
    Value expected = arith::ConstantOp::create(
        rewriter, location,
        op.getCaseValuesAttr().getValues<IntegerAttr>()[index]);
    Value matches = arith::CmpIOp::create(
        rewriter, location, arith::CmpIPredicate::eq, op.getFlag(), expected);
    Block *test = op->getBlock(), *rest = test->splitBlock(op);
    rewriter.setInsertionPointToEnd(test);
    cf::CondBranchOp::create(rewriter, location, matches, destination,
                             op.getCaseOperands(index), rest, ValueRange());
    rewriter.setInsertionPoint(op);
  }
  rewriter.replaceOpWithNewOp<cf::BranchOp>(op, op.getDefaultDestination(),
                                            op.getDefaultOperands());
}

static void inlineImmutableGlobals(RewriterBase &rewriter, ModuleOp module) {
  using namespace ml_program;
  auto globals = llvm::to_vector(module.getOps<GlobalOp>());
  if (globals.empty())
    return;
  module.getContext()->loadDialect<arith::ArithDialect>();
  CallIndex index(module);
  for (GlobalOp global : globals) {
    ArrayRef<Operation *> users = index.getOtherUsers(global);
    Attribute value = global.getValueAttr();
    if (global.getIsMutable() || !value ||
        !arith::ConstantOp::isBuildableWith(value, global.getType()) ||
        !llvm::all_of(users, llvm::IsaPred<GlobalLoadConstOp, GlobalLoadOp>))
      continue;
    for (Operation *load : users) {
      rewriter.setInsertionPoint(load);
      rewriter.replaceOpWithNewOp<arith::ConstantOp>(load,
                                                     cast<TypedAttr>(value));
    }
    rewriter.eraseOp(global);
  }
}

/// Applies upstream's patterns for the ops of the given kinds. It does not
/// fold, as upstream's pass for masks does, since a folder overlooks the mask.
template <typename... Ops>
static void expandAll(ModuleOp module,
                      function_ref<void(RewritePatternSet &)> populate) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (isa<Ops...>(op))
      ops.push_back(op);
  });
  if (ops.empty())
    return;
  RewritePatternSet patterns(module.getContext());
  populate(patterns);
  (void)applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig().enableFolding(false).setStrictness(
          GreedyRewriteStrictness::ExistingOps));
}

static void expandWithPatterns(ModuleOp module) {
  expandAll<vector::MaskOp, vector::ScanOp>(
      module, [](RewritePatternSet &patterns) {
        vector::populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
        vector::MaskOp::getCanonicalizationPatterns(patterns,
                                                    patterns.getContext());
        vector::populateVectorScanLoweringPatterns(patterns);
      });
  expandAll<linalg::WinogradFilterTransformOp, linalg::WinogradInputTransformOp,
            linalg::WinogradOutputTransformOp>(
      module, [](RewritePatternSet &patterns) {
        patterns.getContext()->loadDialect<scf::SCFDialect>();
        linalg::populateDecomposeWinogradOpsPatterns(patterns);
      });
}

void execution::decomposeOps(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  inlineImmutableGlobals(rewriter, module);
  expandWithPatterns(module);
  module.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto pack = dyn_cast<linalg::PackOp>(op)) {
      (void)linalg::lowerPack(rewriter, pack);
    } else if (auto unpack = dyn_cast<linalg::UnPackOp>(op)) {
      (void)linalg::lowerUnPack(rewriter, unpack);
    } else if (auto gather = dyn_cast<tensor::GatherOp>(op)) {
      expandGather(rewriter, gather);
    } else if (auto choice = dyn_cast<cf::SwitchOp>(op)) {
      if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
        expandSwitch(rewriter, choice);
    } else if (auto clamp = dyn_cast<math::ClampFOp>(op)) {
      // --math-expand-ops swaps the bounds.
      Value capped = arith::MinimumFOp::create(
          rewriter, op->getLoc(), clamp.getValue(), clamp.getMax());
      rewriter.replaceOpWithNewOp<arith::MaximumFOp>(op, capped,
                                                     clamp.getMin());
    } else if (auto whole = dyn_cast<linalg::AggregatedOpInterface>(op);
               whole && op->getNumResults() != 0) {
      FailureOr<SmallVector<Value>> parts = whole.decomposeOperation(rewriter);
      if (succeeded(parts))
        rewriter.replaceOp(op, *parts);
    }
  });
}
