//===- IntegerBounds.cpp - Which random integers are safe -----------------===//
//
// Follows an argument forward through every op that may pass it on. Arithmetic
// on the way is not modelled: where that leaves the bounds wrong, the user
// gives the input.
//
//===----------------------------------------------------------------------===//

#include "IntegerBounds.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#include <algorithm>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// How many values of `use` address an element, if it is an index. A size that
/// is not known is taken to be 1.
static std::optional<int64_t> countValidIndices(OpOperand &use) {
  Operation *op = use.getOwner();
  auto sizeOf = [](Value shaped, size_t dim) {
    return std::max<int64_t>(cast<ShapedType>(shaped.getType()).getDimSize(dim),
                             1);
  };
  // TOSA's indices select along dimension 1 of the first operand.
  StringRef name = op->getName().getStringRef();
  if ((name == "tosa.gather" || name == "tosa.scatter") &&
      use.getOperandNumber() == 1)
    return sizeOf(op->getOperand(0), 1);
  if (auto gather = dyn_cast<tensor::GatherOp>(op);
      gather && use.getOperandNumber() == 1) {
    int64_t count = INT64_MAX;
    for (int64_t dim : gather.getGatherDims())
      count = std::min(count, sizeOf(gather.getSource(), dim));
    return count;
  }
  if (!use.get().getType().isIndex() || op->getNumRegions() != 0 ||
      op->hasTrait<OpTrait::IsTerminator>() || isa<CallOpInterface>(op))
    return std::nullopt;

  // Accesses and slices list their indices after the value that they index.
  size_t dim = 0;
  Value indexed;
  for (Value before :
       llvm::reverse(op->getOperands().take_front(use.getOperandNumber()))) {
    if (isa<RankedTensorType, MemRefType>(before.getType())) {
      indexed = before;
      break;
    }
    ++dim;
  }
  if (!indexed)
    return std::nullopt;
  if (auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(op)) {
    SmallVector<OpFoldResult> offsets = slice.getMixedOffsets();
    dim = llvm::find(offsets, OpFoldResult(use.get())) - offsets.begin();
    if (dim == offsets.size() || slice.isDynamicSize(dim) ||
        slice.isDynamicStride(dim))
      return 1;
    int64_t span = (slice.getStaticSize(dim) - 1) * slice.getStaticStride(dim);
    return std::max<int64_t>(sizeOf(indexed, dim) - std::abs(span), 1);
  }
  bool hasDim = int64_t(dim) < cast<ShapedType>(indexed.getType()).getRank();
  return hasDim ? sizeOf(indexed, dim) : 1;
}

/// Calls `reach` with each value that `use` may flow to.
static void followUse(OpOperand &use, SymbolTableCollection &symbols,
                      function_ref<void(ValueRange)> reach) {
  Operation *op = use.getOwner();
  if (isa<arith::CmpIOp, ShapedDimOpInterface>(op))
    return;
  if (auto linalgOp = dyn_cast<linalg::LinalgOp>(op)) {
    if (use.getOperandNumber() < linalgOp.getBlock()->getNumArguments())
      reach(linalgOp.getMatchingBlockArgument(&use));
    return;
  }
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee =
        symbols.lookupNearestSymbolFrom<func::FuncOp>(op, call.getCalleeAttr());
    if (callee && !callee.isDeclaration())
      reach(callee.getArgument(use.getOperandNumber()));
  }
  if (auto branch = dyn_cast<BranchOpInterface>(op))
    if (auto argument =
            branch.getSuccessorBlockArgument(use.getOperandNumber()))
      reach(*argument);
  if (auto store = dyn_cast<memref::StoreOp>(op))
    reach(store.getMemRef());
  if (op->hasTrait<OpTrait::IsTerminator>())
    reach(op->getParentOp()->getResults());
  for (Region &region : op->getRegions())
    reach(region.getArguments());
  reach(op->getResults());
}

static bool isShift(OpOperand &use) {
  return use.getOperandNumber() == 1 &&
         isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(use.getOwner());
}

static bool isDivisor(OpOperand &use) {
  return use.getOperandNumber() == 1 &&
         isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
             arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(
             use.getOwner());
}

bool SafeIntegers::Demand::add(Demand other) {
  bool lowers = other.limit && (!limit || other.limit < limit);
  if (lowers)
    limit = other.limit;
  return (other.isDivisor && !std::exchange(isDivisor, true)) || lowers;
}

void SafeIntegers::explore(Value start) {
  SmallVector<Value> fresh = {start};
  DenseMap<Value, SmallVector<Value, 1>> sources;
  for (size_t next = 0; next < fresh.size(); ++next) {
    Value value = fresh[next];
    Demand demand;
    for (OpOperand &use : value.getUses()) {
      if (std::optional<int64_t> count = countValidIndices(use)) {
        demand.add({count});
        continue;
      }
      demand.add({isShift(use) ? std::optional<int64_t>(8) : std::nullopt,
                  isDivisor(use)});
      followUse(use, symbols, [&](ValueRange values) {
        for (Value reached : values) {
          if (!getElementTypeOrSelf(reached).isIntOrIndex())
            continue;
          auto [known, isNew] = demands.try_emplace(reached);
          if (isNew)
            fresh.push_back(reached);
          demand.add(known->second);
          sources[reached].push_back(value);
        }
      });
    }
    demands[value] = demand;
  }

  // With the lowest limits first, each value has its limit lowered only once.
  llvm::sort(fresh, [&](Value first, Value second) {
    return demands[first].limit.value_or(INT64_MAX) >
           demands[second].limit.value_or(INT64_MAX);
  });
  while (!fresh.empty()) {
    Value value = fresh.pop_back_val();
    for (Value source : sources[value])
      if (demands[source].add(demands[value]))
        fresh.push_back(source);
  }
}

Interval SafeIntegers::find(BlockArgument argument) {
  if (demands.try_emplace(argument).second)
    explore(argument);
  Demand demand = demands[argument];
  int64_t low = demand.isDivisor ? 1 : demand.limit ? 0 : -100;
  return {Number(low), Number(std::max(demand.limit.value_or(100), low + 1))};
}
