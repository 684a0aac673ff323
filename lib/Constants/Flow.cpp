//===- Flow.cpp - Where a value comes from --------------------------------===//

#include "Flow.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

template <typename... Parts>
static DeadEnd endAt(Operation *op, Parts... parts) {
  return {op->getLoc(), Refusal(parts...)};
}

static DeadEnd endAtUnknownOp(Operation *op) {
  return endAt(op, "the trail ends at '", op->getName(),
               "', which gives no known constant");
}

static Origin readData(Operation *holder, Decision<Constant> constant) {
  if (!constant)
    return DeadEnd{holder->getLoc(), constant.getRefusal()};
  return *constant;
}

CallableOpInterface constants::getCallableOfArgument(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return {};
  Region *region = argument.getParentRegion();
  auto callable = dyn_cast<CallableOpInterface>(region->getParentOp());
  return callable && callable.getCallableRegion() == region ? callable
                                                            : nullptr;
}

std::string constants::describeCallable(Operation *callable) {
  if (auto symbol = dyn_cast<SymbolOpInterface>(callable))
    return concatText("@", symbol.getName());
  return concatText("'", callable->getName(), "'");
}

CallIndex &Flow::getCallIndex() {
  if (!callIndex)
    callIndex.emplace(root);
  return *callIndex;
}

SmallVector<Operation *>
Flow::getIndirectCallers(CallableOpInterface callable) {
  MLIRContext *context = root->getContext();
  auto add = [&](Operation *op, Value callee, Type signature) {
    SymbolRefAttr name;
    const void *key = matchPattern(callee, m_Constant(&name))
                          ? getCallIndex().lookup(op, name)
                          : signature.getAsOpaquePointer();
    (*indirectCallers)[key].push_back(op);
  };
  if (!indirectCallers) {
    indirectCallers.emplace();
    root->walk([&](Operation *op) {
      if (auto call = dyn_cast<CallOpInterface>(op)) {
        if (auto callee =
                dyn_cast_if_present<Value>(call.getCallableForCallee()))
          add(op, callee,
              FunctionType::get(context, call.getArgOperands().getTypes(),
                                op->getResultTypes()));
      } else if (!op->isRegistered()) {
        for (Value operand : op->getOperands())
          add(op, operand, operand.getType());
      }
    });
  }
  SmallVector<Operation *> callers =
      indirectCallers->lookup(callable.getOperation());
  callers.append(indirectCallers->lookup(
      FunctionType::get(context, callable.getArgumentTypes(),
                        callable.getResultTypes())
          .getAsOpaquePointer()));
  return callers;
}

bool constants::isVariadic(Operation *callable) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(callable);
  return function && function.isVarArg();
}

/// Whether the linker may choose another definition, with other results.
static bool isReplaceable(Operation *callable) {
  using LLVM::Linkage;
  auto function = dyn_cast<LLVM::LLVMFuncOp>(callable);
  auto attr = function ? function.getLinkageAttr()
                       : dyn_cast_if_present<LLVM::LinkageAttr>(
                             callable->getDiscardableAttr("llvm.linkage"));
  return attr && llvm::is_contained(
                     {Linkage::Weak, Linkage::Linkonce, Linkage::ExternWeak},
                     attr.getLinkage());
}

Origin Flow::traceArgument(CallableOpInterface callable,
                           BlockArgument argument) {
  CallIndex &index = getCallIndex();
  auto end = [&](Operation *op, const char *reason) {
    return endAt(op, "", describeCallable(callable), reason);
  };
  bool isVisible = index.isVisibleOutside(callable);
  Operation *taker = index.getAddressTaker(callable);
  if (isVisible && (root->getParentOp() || callable == root))
    return end(callable, " may have callers outside the payload root; run the "
                         "script on the whole module");
  if (isVisible && !closedWorld)
    return end(callable, " is public, so it may have callers that cannot be "
                         "seen; closed_world rules them out");
  if (taker && !closedWorld)
    return end(taker, " has its address taken here, so it may have callers "
                      "that cannot be seen; closed_world rules them out");

  // A closed world has no callers outside, but may have some that are no calls,
  // such as a kernel launch.
  const char *mayCall = " may be called by this op, with unknown arguments";
  if (taker && !taker->hasTrait<OpTrait::ConstantLike>())
    return end(taker, mayCall);
  if (taker && isVariadic(callable))
    return end(taker, " is variadic, so its indirect calls cannot be told");

  SmallVector<CallOpInterface> calls(index.getCalls(callable));
  if (taker) {
    for (Operation *caller : getIndirectCallers(callable)) {
      auto call = dyn_cast<CallOpInterface>(caller);
      if (!call)
        return end(caller, mayCall);
      calls.push_back(call);
    }
  }
  // An entry point does run, even in a closed world.
  if (calls.empty() && (isVisible || taker))
    return end(callable, " is never called in this module");
  Merge merge;
  unsigned position = argument.getArgNumber();
  for (CallOpInterface call : calls) {
    OperandRange operands = call.getArgOperands();
    if (position >= operands.size() ||
        operands[position].getType() != argument.getType())
      return endAtUnknownOp(call);
    merge.push_back({operands[position], call});
  }
  return merge;
}

/// The terminators that may leave `region`, or null for a block with none.
static SmallVector<Operation *, 1> findExits(Region &region) {
  SmallVector<Operation *, 1> exits;
  for (Block &block : region) {
    Operation *last = block.empty() ? nullptr : &block.back();
    if (!last || !last->isRegistered() || last->getNumSuccessors() == 0)
      exits.push_back(last);
  }
  return exits;
}

Origin Flow::traceCallResult(CallOpInterface call, OpResult result) {
  auto name = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee());
  if (!name)
    return endAt(call, "the trail ends at an indirect call");
  Operation *callee = getCallIndex().getCallee(call);
  if (!callee)
    return endAt(call, "", name, " is outside the payload root; run the ",
                 "script on the whole module");
  auto callable = dyn_cast<CallableOpInterface>(callee);
  Region *body = callable ? callable.getCallableRegion() : nullptr;
  if (!body || body->empty())
    return endAt(call, "the trail ends at a call to ", name,
                 ", which has no body");
  if (!closedWorld && isReplaceable(callee))
    return endAt(callee, "the linker may replace ", name,
                 "; closed_world rules that out");

  auto [entry, isNew] = exits.try_emplace(body);
  if (isNew)
    entry->second = findExits(*body);
  Returned returned;
  for (Operation *exit : entry->second) {
    if (!exit || !exit->hasTrait<OpTrait::ReturnLike>() ||
        exit->getNumOperands() != call->getNumResults() ||
        exit->getOperand(result.getResultNumber()).getType() !=
            result.getType())
      return endAtUnknownOp(exit ? exit : callee);
    returned.returns.push_back(
        {exit->getOperand(result.getResultNumber()), exit});
  }
  return returned;
}

void Flow::addRegionMerges(RegionBranchOpInterface op) {
  for (Region &region : op->getRegions())
    if (!llvm::all_of(findExits(region), [](Operation *exit) {
          return isa_and_present<RegionBranchTerminatorOpInterface>(exit);
        }))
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

static Origin traceBranches(BlockArgument argument) {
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
    return endAt(user, "", name, " is outside the payload root; run the ",
                 "script on the whole module");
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
