//===- Pieces.cpp - Splitting long functions ------------------------------===//
//
// Bufferization takes up to cubic time in the length of a function, and the
// lowering of loops and LLVM's code generator quadratic time.
//
//===----------------------------------------------------------------------===//

#include "Pieces.h"

#include "Table.h"
#include "TensorUses.h"
#include "scalpel/Execution/ReservedNames.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// An op on scalars weighs 1, and one that may become a loop this much.
static constexpr size_t kLoopWeight = 32;
static constexpr size_t kPieceWeight = 32 * kLoopWeight;
/// A lighter block is left as the user wrote it.
static constexpr size_t kLongWeight = 200 * kLoopWeight;
static constexpr size_t kLongTimedWeight = 2000 * kLoopWeight;
/// The most ops in a row that may update one buffer in a block that is timed.
static constexpr size_t kMaxUpdates = 200;
/// The most values that are left to pass over whole pieces.
static constexpr size_t kMaxWaiting = 64;

/// Whether each piece gets its own copy of `op`. Some users need a constant.
static bool isRepeated(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() ||
         (isa<tensor::EmptyOp>(op) && op->getNumOperands() == 0);
}

static size_t getWeight(Operation *op) {
  if (isRepeated(op))
    return 0;
  bool isLoop = op->getNumRegions() != 0 ||
                llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
  return isLoop ? kLoopWeight : 1;
}

static size_t getWeight(Block &block) {
  size_t weight = 0;
  for (Operation &op : block)
    weight += getWeight(&op);
  return weight;
}

/// The tensors that the results of `op` may take their buffers from.
static ValueRange getDestinations(Operation *op) {
  if (auto passing = dyn_cast<DestinationStyleOpInterface>(op))
    return passing.getDpsInits();
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return loop.getInits();
  return op->getOperands().take_front(op->hasTrait<OpTrait::Elementwise>());
}

static bool isLong(Block &block, bool isTimed) {
  if (getWeight(block) > (isTimed ? kLongTimedWeight : kLongWeight))
    return true;
  DenseMap<Value, size_t> updates;
  for (Operation &op : block) {
    for (auto [from, to] : llvm::zip(getDestinations(&op), op.getResults())) {
      size_t count = updates.lookup(from) + 1;
      if (count > kMaxUpdates)
        return true;
      if (isa<TensorType>(to.getType()))
        updates[to] = count;
    }
  }
  return false;
}

static bool canCrossCall(Value value) {
  if (Operation *op = value.getDefiningOp(); op && isRepeated(op))
    return true;
  auto tensor = dyn_cast<RankedTensorType>(value.getType());
  Type element = getElementTypeOrSelf(value);
  return !isa<UnrankedTensorType, UnrankedMemRefType>(value.getType()) &&
         !(tensor && tensor.getEncoding()) &&
         (element.isIntOrIndexOrFloat() || isa<ComplexType>(element));
}

static bool canMove(Operation *op) {
  auto visit = [](Operation *inner) {
    // A stack buffer would end with the piece.
    bool stays = (!inner->isRegistered() && !isTableAccess(inner)) ||
                 isa<memref::AllocaOp>(inner) ||
                 !llvm::all_of(inner->getOperands(), canCrossCall) ||
                 !llvm::all_of(inner->getResults(), canCrossCall);
    return stays ? WalkResult::interrupt() : WalkResult::advance();
  };
  return !op->hasTrait<OpTrait::IsTerminator>() &&
         !op->walk(visit).wasInterrupted();
}

bool execution::tiesTensorsToBuffers(func::FuncOp function) {
  using namespace bufferization;
  auto visit = [](Operation *op) {
    return isa<MaterializeInDestinationOp, ToBufferOp, ToTensorOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return function.walk(visit).wasInterrupted();
}

namespace {
/// A value, and its uses that are over a piece away.
struct Wait {
  Value value;
  SmallVector<OpOperand *, 1> uses = {};
  /// The first op of the value's block that holds one of them.
  Operation *end = nullptr;
};
} // namespace

static SmallVector<Wait> findWaits(Block &block) {
  DenseMap<Operation *, size_t> places;
  size_t weight = 0;
  for (Operation &op : block)
    places[&op] = weight += getWeight(&op);
  SmallVector<Wait> waits;
  for (Operation &op : block) {
    for (Value result : op.getResults()) {
      if (isRepeated(&op) || Table::countWords(result.getType()) == 0)
        continue;
      Wait wait{result};
      for (OpOperand &use : result.getUses()) {
        Operation *holder = block.findAncestorOpInBlock(*use.getOwner());
        if (!holder || places[holder] <= places[&op] + kPieceWeight)
          continue;
        wait.uses.push_back(&use);
        if (!wait.end || holder->isBeforeInBlock(wait.end))
          wait.end = holder;
      }
      if (wait.end)
        waits.push_back(std::move(wait));
    }
  }
  return waits;
}

/// If many values of `block` wait for a later piece, as those of a forward pass
/// do for the backward one, lets them wait in a table.
static void parkWaitingValues(Block &block) {
  SmallVector<Wait> waits = findWaits(block);
  if (waits.size() <= kMaxWaiting)
    return;
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(block.getParentOp()->getLoc(), &block);
  auto size = arith::ConstantIndexOp::create(builder, 0);
  Table table{memref::AllocOp::create(
      builder, Table::getType(builder.getContext()), size.getResult())};
  size_t words = 0;
  for (Wait &wait : waits) {
    builder.setInsertionPointAfterValue(wait.value);
    table.write(builder, words, wait.value);
    builder.setInsertionPoint(wait.end);
    Value value = table.read(builder, words, wait.value.getType());
    for (OpOperand *use : wait.uses)
      use->set(value);
    words += Table::countWords(value.getType());
  }
  size.setValueAttr(builder.getIndexAttr(words * sizeof(int64_t)));
  builder.setInsertionPoint(block.getTerminator());
  memref::DeallocOp::create(builder, table.buffer);
}

/// Replaces `ops`, which follow each other but for repeated ops, by a call.
static void outline(ArrayRef<Operation *> ops, ModuleOp module,
                    StringRef name) {
  Location location = ops.front()->getLoc();
  // At the end of the module, it does not slow the searches for other symbols.
  auto builder = ImplicitLocOpBuilder::atBlockEnd(location, module.getBody());
  auto piece =
      func::FuncOp::create(builder, name, builder.getFunctionType({}, {}));
  piece.setPrivate();
  Block *body = piece.addEntryBlock();
  Operation *next = ops.back()->getNextNode();
  for (Operation *op : ops)
    op->moveBefore(body, body->end());

  SmallVector<Value> inputs, outputs;
  IRMapping imported;
  builder.setInsertionPointToStart(body);
  auto import = [&](OpOperand &use) {
    Value value = use.get();
    if (piece.getBody().isAncestor(value.getParentRegion()))
      return;
    Operation *producer = value.getDefiningOp();
    bool repeats = producer && isRepeated(producer);
    if (!imported.contains(value) && repeats) {
      builder.clone(*producer, imported);
    } else if (!imported.contains(value)) {
      inputs.push_back(value);
      imported.map(value, body->addArgument(value.getType(), value.getLoc()));
    }
    use.set(imported.lookup(value));
  };
  auto isOutside = [&](OpOperand &use) {
    return !piece->isAncestor(use.getOwner());
  };
  for (Operation *op : ops) {
    op->walk([&](Operation *inner) {
      llvm::for_each(inner->getOpOperands(), import);
    });
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUses(), isOutside))
        outputs.push_back(result);
  }

  piece.setType(builder.getFunctionType(body->getArgumentTypes(),
                                        ValueRange(outputs).getTypes()));
  builder.setInsertionPoint(next);
  auto call = func::CallOp::create(builder, piece, inputs);
  for (auto [output, result] : llvm::zip_equal(outputs, call.getResults()))
    output.replaceUsesWithIf(result, isOutside);
  builder.setInsertionPointToEnd(body);
  // With no alias from piece to piece, each is analysed by itself.
  for (Value &output : outputs)
    if (isa<TensorType>(output.getType()))
      output = createCopy(builder, output);
  func::ReturnOp::create(builder, outputs);
}

/// Returns whether there was anything to move.
static bool splitOnce(Block &block, ModuleOp module, unsigned &numPieces) {
  unsigned first = numPieces;
  SmallVector<Operation *> run;
  size_t weight = 0;
  auto endRun = [&] {
    if (run.size() > 1)
      outline(run, module, (kPiecePrefix + Twine(numPieces++)).str());
    run.clear();
    weight = 0;
  };
  for (Operation &op : block) {
    if (isRepeated(&op))
      continue;
    bool moves = canMove(&op);
    if (!moves || weight >= kPieceWeight)
      endRun();
    if (moves) {
      run.push_back(&op);
      weight += getWeight(&op);
    }
  }
  for (Operation &op : llvm::make_early_inc_range(block))
    if (isRepeated(&op) && op.use_empty())
      op.erase();
  return numPieces != first;
}

void execution::splitLongFunctions(ModuleOp module, bool isTimed) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, bufferization::BufferizationDialect,
                    memref::MemRefDialect>();
  unsigned numPieces = 0;
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    if (tiesTensorsToBuffers(function))
      continue;
    for (Block &block : function.getBody()) {
      bool goesOn = isLong(block, isTimed);
      if (goesOn)
        parkWaitingValues(block);
      // The calls may be too many in their turn.
      while (goesOn)
        goesOn = splitOnce(block, module, numPieces) &&
                 getWeight(block) > kPieceWeight;
    }
  }
}
