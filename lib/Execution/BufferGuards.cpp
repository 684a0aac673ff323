//===- BufferGuards.cpp - Steering around faults of bufferization ---------===//

#include "BufferGuards.h"

#include "Branches.h"
#include "Jit.h"
#include "scalpel/Support/CallIndex.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

Value execution::createCopy(OpBuilder &builder, Value tensor) {
  return bufferization::AllocTensorOp::create(
      builder, tensor.getLoc(), cast<RankedTensorType>(tensor.getType()),
      /*dynamicSizes=*/ValueRange(), /*copy=*/tensor);
}

/// `value`, and the op results that it may be a view of.
static SetVector<Value> collectViewed(Value value,
                                      bufferization::AnalysisState &state) {
  SetVector<Value> viewed;
  viewed.insert(value);
  for (size_t next = 0; next < viewed.size(); ++next) {
    Value view = viewed[next];
    if (isa<BlockArgument>(view) && view.getParentBlock()->isEntryBlock())
      continue;
    if (auto call = view.getDefiningOp<CallOpInterface>()) {
      for (Value operand : call.getArgOperands())
        if (isa<TensorType>(operand.getType()))
          viewed.insert(operand);
      continue;
    }
    for (auto alias : state.getAliasingOpOperands(view))
      if (!state.bufferizesToMemoryWrite(*alias.opOperand))
        viewed.insert(alias.opOperand->get());
  }
  viewed.remove_if(llvm::IsaPred<BlockArgument>);
  return viewed;
}

/// Bufferization lets a caller write to a result even if that is a constant's
/// memory, or shares it with another result.
static void copySharedResults(func::ReturnOp op,
                              bufferization::AnalysisState &state) {
  OpBuilder builder(op);
  DenseSet<Value> taken;
  auto isShared = [&](Value value) {
    Operation *producer = value.getDefiningOp();
    return taken.contains(value) ||
           producer->hasTrait<OpTrait::ConstantLike>() ||
           isa<bufferization::ToTensorOp>(producer);
  };
  for (OpOperand &result : op->getOpOperands()) {
    if (!isa<RankedTensorType>(result.get().getType()))
      continue;
    SetVector<Value> viewed = collectViewed(result.get(), state);
    if (llvm::any_of(viewed, isShared))
      result.set(createCopy(builder, result.get()));
    else
      taken.insert_range(viewed);
  }
}

/// Bufferization overlooks a mask that is an operand, and drops the contents of
/// a tensor that the vector covers. It keeps them if an index is no constant.
static void keepUnmaskedElements(vector::TransferWriteOp op) {
  if (!op.getMask() || op->getNumResults() == 0 || op.getIndices().empty())
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  OpOperand &index = op.getIndicesMutable()[0];
  index.set(arith::AddIOp::create(builder, index.get(),
                                  arith::ConstantIndexOp::create(builder, 0)));
}

namespace {
struct GuardBuffers : PassWrapper<GuardBuffers, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GuardBuffers)

  StringRef getArgument() const override { return "scalpel-guard-buffers"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, bufferization::BufferizationDialect>();
  }

  void runOnOperation() override {
    getOperation().walk(keepUnmaskedElements);
    CallIndex index(getOperation());
    bufferization::BufferizationOptions options;
    bufferization::AnalysisState state(options);
    getOperation().walk([&](Region *region) {
      if (llvm::hasNItemsOrMore(*region, 2))
        copyTensorsInUse(*region, state);
    });
    // An entry only hands the results on.
    auto isInEntry = [](CallOpInterface call) {
      auto caller = call->getParentOfType<func::FuncOp>();
      return caller && caller.getName().starts_with(kEntryPrefix);
    };
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!llvm::all_of(index.getCalls(function), isInEntry))
        for (auto op : function.getOps<func::ReturnOp>())
          copySharedResults(op, state);
  }
};
} // namespace

std::unique_ptr<Pass> execution::createGuardBuffersPass() {
  return std::make_unique<GuardBuffers>();
}
