//===- Flow.cpp - Where a value comes from --------------------------------===//

#include "Flow.h"

#include "Callables.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

static Origin readData(Operation *holder, Decision<Constant> constant) {
  if (!constant)
    return DeadEnd{holder->getLoc(), constant.getRefusal()};
  return *constant;
}

static SmallVector<Operation *, 1> findExits(Region &region) {
  SmallVector<Operation *, 1> exits;
  for (Block &block : region) {
    if (block.empty())
      exits.push_back(region.getParentOp());
    else if (!block.back().isRegistered() || !block.back().hasSuccessors())
      exits.push_back(&block.back());
  }
  return exits;
}

ArrayRef<Operation *> Flow::getExits(Region &region) {
  if (region.hasOneBlock())
    return soleExit = findExits(region);
  auto [entry, isNew] = exits.try_emplace(&region);
  if (isNew)
    entry->second = findExits(region);
  return entry->second;
}

void Flow::addRegionMerges(RegionBranchOpInterface op) {
  for (Region &region : op->getRegions())
    if (!llvm::all_of(getExits(region),
                      llvm::IsaPred<RegionBranchTerminatorOpInterface>))
      return;

  // The null region stands for the op's results.
  llvm::SmallDenseMap<Region *, size_t> edgeCounts;
  SmallVector<std::pair<Value, Region *>> inputs;
  for (RegionBranchPoint point : op.getAllRegionBranchPoints()) {
    Operation *via = point.isParent() ? op.getOperation()
                                      : point.getTerminatorPredecessorOrNull();
    SmallVector<RegionSuccessor> successors;
    op.getSuccessorRegions(point, successors);
    for (RegionSuccessor &successor : successors) {
      ++edgeCounts[successor.getSuccessor()];
      if (successor.getSuccessorInputs().empty())
        continue;
      for (auto [operand, input] :
           llvm::zip(op.getSuccessorOperands(point, successor),
                     successor.getSuccessorInputs())) {
        if (operand.getType() != input.getType())
          continue;
        regionMerges[input].push_back({operand, via});
        inputs.emplace_back(input, successor.getSuccessor());
      }
    }
  }
  // Along an edge that forwards nothing to a value, the op makes it up.
  for (auto [input, region] : inputs)
    if (regionMerges[input].size() != edgeCounts[region])
      regionMerges.erase(input);
}

Origin Flow::traceRegionValue(RegionBranchOpInterface op, Value value) {
  if (tracedRegionOps.insert(op).second)
    addRegionMerges(op);
  auto found = regionMerges.find(value);
  if (found == regionMerges.end())
    return endAtUnknownOp(op);
  return found->second;
}

Origin Flow::traceBranches(BlockArgument argument) {
  Merge merge;
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    Value value = branch ? branch.getSuccessorOperands(
                               edge.getOperandNumber())[argument.getArgNumber()]
                         : Value();
    if (!value || value.getType() != argument.getType())
      return endAtUnknownOp(edge.getOwner());
    merge.push_back({value, branch});
  }
  // Use lists run backwards.
  std::reverse(merge.begin(), merge.end());
  return merge;
}

Origin Flow::traceGlobal(Value value, SymbolRefAttr name) {
  Operation *user = value.getDefiningOp();
  Operation *global = getCallIndex().lookup(user, name);
  if (!global)
    return endOutside(user, name);
  bool isMutable = true;
  Attribute data;
  if (auto buffer = dyn_cast<memref::GlobalOp>(global)) {
    if (!buffer.getType().getLayout().isIdentity())
      return endAt(global, "the global ", name, " has a layout");
    isMutable = !buffer.getConstant();
    data = buffer.getInitialValueAttr();
  } else if (auto variable = dyn_cast<ml_program::GlobalOp>(global)) {
    isMutable = variable.getIsMutable();
    data = variable.getValueAttr();
  }
  if (isMutable)
    return endAt(global, "the global ", name, " is mutable");
  if (!data || isa<UnitAttr>(data))
    return endAt(global, "the global ", name, " has no initial value");
  return readData(global, Constant::get(data, value.getType()));
}

Origin Flow::getOrigin(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op) {
    auto argument = cast<BlockArgument>(value);
    if (!argument.getOwner()->isEntryBlock())
      return traceBranches(argument);
    if (CallableOpInterface callable = getCallableOfArgument(value))
      return traceArgument(callable, argument);
    op = argument.getOwner()->getParentOp();
  } else if (Attribute attr; matchPattern(op, m_Constant(&attr))) {
    return readData(op, Constant::get(attr, value.getType(), op));
  } else if (auto call = dyn_cast<CallOpInterface>(op)) {
    return traceCallResult(call, cast<OpResult>(value));
  } else if (auto select = dyn_cast<SelectLikeOpInterface>(op)) {
    return Merge{{select.getTrueValue(), op}, {select.getFalseValue(), op}};
  } else if (auto buffer = dyn_cast<memref::GetGlobalOp>(op)) {
    return traceGlobal(value, buffer.getNameAttr());
  } else if (auto load = dyn_cast<ml_program::GlobalLoadConstOp>(op)) {
    return traceGlobal(value, load.getGlobal());
  } else if (auto load = dyn_cast<ml_program::GlobalLoadOp>(op)) {
    return traceGlobal(value, load.getGlobal());
  }
  if (std::optional<Derivation> derivation = getDerivation(value))
    return std::move(*derivation);
  if (auto regionOp = dyn_cast<RegionBranchOpInterface>(op))
    return traceRegionValue(regionOp, value);
  return endAtUnknownOp(op);
}
