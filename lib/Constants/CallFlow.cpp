//===- CallFlow.cpp - Where arguments and call results come from ----------===//

#include "Callables.h"
#include "Flow.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

/// More sources than this make a `Join`. Past a join, a result that is an
/// argument at only some of the returns is no longer followed to each call.
static constexpr size_t kMaxSeparateSources = 64;

static Join collectSources(ArrayRef<Operation *> ops, Type type,
                           function_ref<Value(Operation *)> getSource) {
  Join join;
  for (Operation *op : ops) {
    Value source = getSource(op);
    if (!source || source.getType() != type)
      return {{}, op};
    join.sources.push_back({source, op});
  }
  return join;
}

Operation *Flow::addSources(Merge &merge, ArrayRef<Operation *> ops,
                            unsigned position, Type type,
                            function_ref<Value(Operation *)> getSource) {
  if (ops.size() <= kMaxSeparateSources) {
    Join separate = collectSources(ops, type, getSource);
    merge.append(separate.sources);
    return separate.obstacle;
  }
  std::unique_ptr<Join> &join = joins[{ops.data(), position, type}];
  if (!join)
    join = std::make_unique<Join>(collectSources(ops, type, getSource));
  if (!join->obstacle)
    merge.push_back({join->sources.front().value, ops.front(), join.get()});
  return join->obstacle;
}

std::array<ArrayRef<Operation *>, 2>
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
  auto find = [&](const void *key) {
    auto found = indirectCallers->find(key);
    return found == indirectCallers->end() ? ArrayRef<Operation *>()
                                           : found->second;
  };
  return {find(callable.getOperation()),
          find(FunctionType::get(context, callable.getArgumentTypes(),
                                 callable.getResultTypes())
                   .getAsOpaquePointer())};
}

Origin Flow::traceArgument(CallableOpInterface callable,
                           BlockArgument argument) {
  const CallIndex &index = getCallIndex();
  auto end = [&](Operation *op, const char *reason) {
    return endAt(op, "", describeCallable(callable), reason);
  };
  bool isVisible = index.isVisibleOutside(callable);
  Operation *taker = index.getAddressTaker(callable);
  if (isVisible && (index.isPartial() || callable == root))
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

  unsigned position = argument.getArgNumber();
  auto getOperand = [&](Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    return call && position < call.getArgOperands().size()
               ? call.getArgOperands()[position]
               : Value();
  };
  auto [merge, obstacle] =
      collectSources(SmallVector<Operation *>(index.getCalls(callable)),
                     argument.getType(), getOperand);
  if (taker)
    for (ArrayRef<Operation *> callers : getIndirectCallers(callable))
      if (!obstacle)
        obstacle = addSources(merge, callers, position, argument.getType(),
                              getOperand);
  if (obstacle)
    return isa<CallOpInterface>(obstacle) ? endAtUnknownOp(obstacle)
                                          : end(obstacle, mayCall);
  // An entry point does run, even in a closed world.
  if (merge.empty() && (isVisible || taker))
    return end(callable, " is never called in this module");
  return std::move(merge);
}

Origin Flow::traceCallResult(CallOpInterface call, OpResult result) {
  auto name = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee());
  if (!name)
    return endAt(call, "the trail ends at an indirect call");
  Operation *callee = getCallIndex().getCallee(call);
  if (!callee)
    return endOutside(call, name);
  auto callable = dyn_cast<CallableOpInterface>(callee);
  Region *body = callable ? callable.getCallableRegion() : nullptr;
  if (!body || body->empty())
    return endAt(call, "the trail ends at a call to ", name,
                 ", which has no body");
  if (!closedWorld && isReplaceable(callee))
    return endAt(callee, "the linker may replace ", name,
                 "; closed_world rules that out");

  unsigned position = result.getResultNumber();
  auto getOperand = [&](Operation *exit) {
    return exit->hasTrait<OpTrait::ReturnLike>() &&
                   exit->getNumOperands() == call->getNumResults()
               ? exit->getOperand(position)
               : Value();
  };
  Returned returned;
  if (Operation *obstacle = addSources(returned.returns, getExits(*body),
                                       position, result.getType(), getOperand))
    return endAtUnknownOp(obstacle);
  return returned;
}
