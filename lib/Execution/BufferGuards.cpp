//===- BufferGuards.cpp - Steering around faults of bufferization ---------===//

#include "BufferGuards.h"

#include "Branches.h"
#include "TensorUses.h"
#include "scalpel/Execution/ReservedNames.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// Bufferization takes the tensors that a function or a loop hands on to have a
/// buffer each, and one that may be written. Copies those that share theirs
/// with an earlier one, or that are views of a value which `isTaboo`.
static void separateOperands(Operation *terminator, TensorUses &uses,
                             function_ref<bool(Value)> isTaboo) {
  DenseSet<Value> taken;
  for (OpOperand &operand : terminator->getOpOperands()) {
    if (!isa<TensorType>(operand.get().getType()))
      continue;
    SetVector<Value> viewed = uses.collectViewed(operand.get());
    if (llvm::any_of(viewed, [&](Value value) {
          return taken.contains(value) || isTaboo(value);
        }))
      useCopy(operand);
    else
      taken.insert_range(viewed);
  }
}

static bool isFixedMemory(Value value) {
  Operation *producer = value.getDefiningOp();
  return producer && (producer->hasTrait<OpTrait::ConstantLike>() ||
                      isa<bufferization::ToTensorOp>(producer));
}

static bool isFromOutside(Operation *op, Value value) {
  return !op->isAncestor(value.getParentRegion()->getParentOp());
}

/// Bufferization does not follow what `loop` yields into its next turn.
static void separateYields(Operation *loop, TensorUses &uses) {
  for (Region &region : loop->getRegions())
    separateOperands(region.front().getTerminator(), uses, [&](Value value) {
      return isFromOutside(loop, value) || isFixedMemory(value);
    });
}

/// Bufferization takes each result of `op` to be a new buffer, even where a
/// case yields an outer tensor or writes to one.
static void copyYields(scf::IndexSwitchOp op) {
  for (Region &region : op->getRegions())
    llvm::for_each(region.front().getTerminator()->getOpOperands(), useCopy);
}

/// Bufferization does not know that the body of `op` runs for each element.
static void keepCapturedTensors(Operation *op, TensorUses &uses) {
  op->getRegion(0).walk([&](Operation *inner) {
    for (OpOperand &use : inner->getOpOperands())
      if (isa<TensorType>(use.get().getType()) && uses.takesBuffer(use) &&
          llvm::any_of(uses.collectViewed(use.get()),
                       [&](Value value) { return isFromOutside(op, value); }))
        useCopy(use);
  });
}

/// Bufferization lets a later store change the loaded tensor.
static void copyLoadedGlobal(ml_program::GlobalLoadOp op) {
  if (!isa<RankedTensorType>(op.getType()))
    return;
  OpBuilder builder(op->getNextNode());
  Value copy = createCopy(builder, op);
  op.getResult().replaceAllUsesExcept(copy, copy.getDefiningOp());
}

/// Bufferization cannot copy an unranked tensor, and so fails on a call that
/// may write to one. This has the callee copy it once it knows the rank.
static void protectUnrankedArguments(func::FuncOp function) {
  using Dialect = bufferization::BufferizationDialect;
  Builder builder(function.getContext());
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (!isa<UnrankedTensorType>(type) ||
        function.getArgAttr(position, Dialect::kBufferAccessAttrName))
      continue;
    if (function.isDeclaration())
      function.setArgAttr(position, Dialect::kBufferAccessAttrName,
                          builder.getStringAttr("read"));
    else
      function.setArgAttr(position, Dialect::kWritableAttrName,
                          builder.getBoolAttr(false));
  }
}

/// Bufferization rejects a tensor that may share its buffer, though it makes
/// such tensors itself. Sharing does no harm if none is written.
static void restrictToReading(bufferization::ToTensorOp op) {
  if (op.getRestrict())
    return;
  op.setRestrict(true);
  op.setWritable(false);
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
    CallIndex index(getOperation());
    TensorUses uses(index);
    getOperation().walk([&](Operation *op) {
      if (auto write = dyn_cast<vector::TransferWriteOp>(op))
        keepUnmaskedElements(write);
      else if (auto load = dyn_cast<ml_program::GlobalLoadOp>(op))
        copyLoadedGlobal(load);
      // Bufferization takes a store to write its operand without reading it.
      else if (auto store = dyn_cast<ml_program::GlobalStoreOp>(op))
        useCopy(store.getValueMutable());
      else if (auto view = dyn_cast<bufferization::ToTensorOp>(op))
        restrictToReading(view);
      else if (auto function = dyn_cast<func::FuncOp>(op))
        protectUnrankedArguments(function);
      else if (auto choice = dyn_cast<scf::IndexSwitchOp>(op))
        copyYields(choice);
      else if (isa<scf::ForOp, scf::WhileOp>(op))
        separateYields(op, uses);
      else if (isa<linalg::LinalgOp, tensor::GenerateOp, tensor::PadOp>(op))
        keepCapturedTensors(op, uses);
      for (Region &region : op->getRegions())
        if (llvm::hasNItemsOrMore(region, 2))
          copyTensorsInUse(region, uses);
    });
    // An entry only hands the results on.
    auto isInEntry = [](CallOpInterface call) {
      auto caller = call->getParentOfType<func::FuncOp>();
      return caller && caller.getName().starts_with(kEntryPrefix);
    };
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!llvm::all_of(index.getCalls(function), isInEntry))
        for (auto op : function.getOps<func::ReturnOp>())
          separateOperands(op, uses, isFixedMemory);
  }
};
} // namespace

std::unique_ptr<Pass> execution::createGuardBuffersPass() {
  return std::make_unique<GuardBuffers>();
}
