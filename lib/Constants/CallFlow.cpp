//===- CallFlow.cpp - Where arguments and call results come from ----------===//

#include "Callables.h"
#include "Flow.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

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

  Returned returned;
  for (Operation *exit : getExits(*body)) {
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
