//===- Callees.cpp - Taking in the functions that targets call ------------===//

#include "Callees.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

SmallVector<CallOpInterface>
CalleeFollower::getFollowedCalls(Operation *function) {
  SmallVector<CallOpInterface> found;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (excepted.contains(op))
      return WalkResult::skip();
    auto callee = dyn_cast_or_null<FunctionOpInterface>(calls.getCallee(op));
    if (callee && !callee.isExternal() && !excepted.contains(callee))
      found.push_back(cast<CallOpInterface>(op));
    return WalkResult::advance();
  });
  return found;
}

/// The callees of `roots`, direct or not, that something else can call too.
DenseSet<Operation *>
CalleeFollower::findShared(const llvm::SetVector<Operation *> &roots) {
  llvm::SetVector<Operation *> reached = roots, shared;
  DenseMap<Operation *, size_t> followed;
  for (size_t i = 0; i < reached.size(); ++i)
    for (CallOpInterface call : getFollowedCalls(reached[i])) {
      reached.insert(calls.getCallee(call));
      ++followed[calls.getCallee(call)];
    }
  for (Operation *callee : llvm::drop_begin(reached, roots.size()))
    if (calls.hasUnseenCallers(callee) ||
        calls.getCalls(callee).size() != followed[callee])
      shared.insert(callee);
  // The original of a clone stays, with its calls.
  for (size_t i = 0; i < shared.size(); ++i)
    for (CallOpInterface call : getFollowedCalls(shared[i]))
      if (!roots.contains(calls.getCallee(call)))
        shared.insert(calls.getCallee(call));
  return {llvm::from_range, shared};
}

Operation *CalleeFollower::clone(Operation *callee) {
  IRMapping mapping;
  Operation *copy = callee->clone(mapping);
  callee->walk([&](Operation *op) {
    if (excepted.contains(op)) {
      excepted.insert(mapping.lookup(op));
      retyping.except.push_back(mapping.lookup(op));
    }
    if (auto solver = retyping.solvers.find(op);
        solver != retyping.solvers.end())
      retyping.solvers.insert({mapping.lookup(op), solver->second});
  });
  StringRef name = SymbolTable::getSymbolName(callee).getValue();
  SymbolTable::setSymbolName(copy, concatText(name, "_", retyping.to));
  SymbolTable::setSymbolVisibility(copy, SymbolTable::Visibility::Private);
  callee->getBlock()->getOperations().insertAfter(callee->getIterator(), copy);
  calls.insertSymbol(copy);
  return copy;
}

void CalleeFollower::setCallee(CallOpInterface call, SymbolRefAttr name) {
  call.setCalleeFromCallable(name);
  calls.notifyOperationModified(call);
}

void CalleeFollower::follow(llvm::SetVector<Operation *> &functions) {
  excepted.insert_range(retyping.except);
  DenseSet<Operation *> shared = findShared(functions);
  for (size_t i = 0; i < functions.size(); ++i)
    for (CallOpInterface call : getFollowedCalls(functions[i])) {
      Operation *callee = calls.getCallee(call);
      if (!shared.contains(callee)) {
        functions.insert(callee);
        continue;
      }
      // A private function cannot be named from outside its symbol table.
      auto name = dyn_cast<FlatSymbolRefAttr>(
          cast<SymbolRefAttr>(call.getCallableForCallee()));
      if (!name ||
          (!clones.contains(callee) && !retyping.affectsInside(callee)))
        continue;
      Operation *&copy = clones[callee];
      if (!copy)
        copy = clone(callee);
      functions.insert(copy);
      redirected.emplace_back(call, name);
      setCallee(call, SymbolRefAttr::get(copy));
    }
  calls.update();
}

void CalleeFollower::commit(RewriterBase &rewriter) {
  if (OpBuilder::Listener *listener = rewriter.getListener())
    for (Operation *copy : llvm::make_second_range(clones))
      copy->walk<WalkOrder::PreOrder>([&](Operation *op) {
        listener->notifyOperationInserted(op, /*previous=*/{});
      });
  for (CallOpInterface call : llvm::make_first_range(redirected))
    rewriter.modifyOpInPlace(call, [] {});
}

void CalleeFollower::rollBack() {
  for (auto [call, name] : redirected)
    setCallee(call, name);
  IRRewriter eraser(retyping.from.getContext(), &calls);
  for (Operation *copy : llvm::make_second_range(clones))
    eraser.eraseOp(copy);
  calls.update();
}
