//===- Symbols.cpp - Functions, calls and globals -------------------------===//

#include "GraphBuilder.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

void GraphBuilder::addSignature(Function &function) {
  functions[function.op] = &function;
  if (!function.interface)
    return;
  auto add = [&](Type type) -> Node * {
    if (!retyping.affects(type))
      return nullptr;
    // A scalar has no recorded range.
    bool isShaped = type != retyping.from;
    bool isNew =
        function.signatureChanges && (isShaped || !retyping.quantizes());
    Node *node = addNode(isNew ? Role::Boundary : Role::Pinned, function.op);
    node->isShaped = isShaped;
    node->isSignature = true;
    return node;
  };
  for (BlockArgument argument : function.interface.getArguments())
    if (Node *node = function.arguments.emplace_back(add(argument.getType())))
      define(argument, node);
  for (Type type : function.interface.getResultTypes())
    function.results.push_back(add(type));
}

Function &GraphBuilder::getFunction(Operation *op) {
  if (Function *known = functions.lookup(op))
    return *known;
  Function &added = graph.addFunction(op, dyn_cast<FunctionOpInterface>(op));
  addSignature(added);
  return added;
}

void GraphBuilder::readAround(Operation *op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  getFunction(function && retyping.scope->isAncestor(function)
                  ? function
                  : retyping.scope);
}

bool GraphBuilder::visitCall(Operation *op) {
  auto callee = dyn_cast_or_null<FunctionOpInterface>(calls.getCallee(op));
  auto call = callee ? cast<CallOpInterface>(op) : nullptr;
  if (!callee || callee.isExternal() || !passesSignature(call, callee))
    return false;
  // Any callee can return a constant that does not fit, or divide by one.
  const Function &function = getFunction(callee);
  graph.calls.push_back({op, current, &function});
  graph.hasLoops |= bodyAccumulates;
  OperandRange arguments = call.getArgOperands();
  unsigned first = arguments.empty() ? 0 : arguments.getBeginOperandIndex();
  for (OpOperand &operand : op->getOpOperands()) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    unsigned index = operand.getOperandNumber() - first;
    use(operand, index < arguments.size() ? function.arguments[index]
                                          : addNode(Role::Pinned, op));
  }
  for (auto [result, node] : llvm::zip(op->getResults(), function.results))
    if (node)
      define(result, node);
  return true;
}

bool GraphBuilder::visitGlobalAccess(Operation *op) {
  if (!isa<ml_program::GlobalLoadOp, ml_program::GlobalLoadConstOp,
           ml_program::GlobalStoreOp>(op))
    return false;
  auto global = dyn_cast_or_null<ml_program::GlobalOp>(
      calls.lookup(op, op->getAttrOfType<SymbolRefAttr>("global")));
  if (!global)
    return false;
  auto &[node, accesses] = globals[global];
  if (!node) {
    Attribute value = global.getValueAttr();
    bool canChange = !calls.isVisibleOutside(global) &&
                     !excepted.contains(global) &&
                     (!value || isConvertible(value));
    node = addNode(canChange ? Role::Boundary : Role::Pinned, global);
    node->constant = value;
    graph.globals.push_back(node);
    // Any function can store a constant that does not fit.
    if (global.getIsMutable())
      for (Operation *user : calls.getOtherUsers(global))
        if (isa<ml_program::GlobalStoreOp>(user))
          readAround(user);
  }
  accesses += !isFrozen;
  // The next call of the function goes on from what this one stores.
  graph.hasLoops |= isa<ml_program::GlobalStoreOp>(op);
  useAll(op, node, Effect::Carry);
  defineAll(op->getResults(), node);
  return true;
}

/// A global changes only if all its users do.
void GraphBuilder::pinSharedGlobals() {
  for (auto &[global, entry] : globals)
    if (calls.getOtherUsers(global).size() != entry.second)
      entry.first->role = Role::Pinned;
}

/// The links are the globals that change, and the signatures of the private
/// targets that another target calls.
void GraphBuilder::markLinks() {
  auto mark = [](ArrayRef<Node *> nodes) {
    for (Node *node : nodes)
      if (node)
        node->isLink = node->role == Role::Boundary;
  };
  mark(graph.globals);
  for (auto [call, caller, callee] : graph.calls)
    if (caller != callee && caller->bodyChanges &&
        !calls.isVisibleOutside(callee->op)) {
      mark(callee->arguments);
      mark(callee->results);
    }
}
