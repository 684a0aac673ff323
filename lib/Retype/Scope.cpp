//===- Scope.cpp - Whether all callers are within reach -------------------===//

#include "Scope.h"

#include "scalpel/Support/Ancestors.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Whether IR around `scope` can name `function`, which is inside it.
static bool canBeNamedOutside(Operation *function, Operation *scope) {
  if (!scope->getParentOp())
    return false;
  for (Operation *op = function; op != scope; op = op->getParentOp()) {
    auto symbol = dyn_cast<SymbolOpInterface>(op);
    if (!symbol || symbol.isPrivate())
      return false;
  }
  return scope->hasAttr(SymbolTable::getSymbolAttrName());
}

/// `transform.alternatives` works on copies outside the scope, and then puts
/// them in the place of the originals. Returns one whose original has a caller
/// that is not copied with it, or null.
static Operation *findCopyWithCallers(ArrayRef<Operation *> copies,
                                      bool hasOwnModule,
                                      const CallIndex &calls) {
  // Functions of several modules can share a name. Their locations tell them
  // apart, unless the copy has lost its own.
  DenseMap<std::pair<StringAttr, Location>, bool> isCalled;
  DenseSet<StringAttr> calledNames;
  calls.getRoot()->walk([&](FunctionOpInterface original) {
    auto staysBehind = [&](Operation *user) {
      return !hasOwnModule || !original->getParentOp()->isAncestor(user);
    };
    bool hasCallers = canBeNamedOutside(original, calls.getRoot()) ||
                      llvm::any_of(calls.getCalls(original), staysBehind) ||
                      llvm::any_of(calls.getOtherUsers(original), staysBehind);
    isCalled[{original.getNameAttr(), original.getLoc()}] |= hasCallers;
    if (hasCallers)
      calledNames.insert(original.getNameAttr());
  });
  for (Operation *copy : copies) {
    StringAttr name = SymbolTable::getSymbolName(copy);
    if (isCalled.lookup_or({name, copy->getLoc()}, calledNames.contains(name)))
      return copy;
  }
  return nullptr;
}

std::optional<Report::Miss>
retype::settleScope(Retyping &retyping, ArrayRef<Operation *> functions,
                    std::optional<CallIndex> &storage, Report &report) {
  Operation *outermost = getOutermostOp(functions.front());
  if (!retyping.calls)
    retyping.calls =
        &storage.emplace(retyping.scope ? retyping.scope : outermost);
  retyping.scope = retyping.calls->getRoot();

  SmallVector<Operation *> copies;
  for (Operation *op : functions) {
    if (!retyping.scope->isAncestor(op))
      copies.push_back(op);
    else if (!retyping.keepSignature && canBeNamedOutside(op, retyping.scope))
      return {{op->getLoc(),
               Refusal("the callers of this function are out of reach: run the "
                       "script on the ",
                       op == retyping.scope ? "" : "outermost ",
                       "module, or use 'keep_signature'")}};
  }
  if (copies.empty())
    return std::nullopt;

  bool hasOwnModule = !outermost->isAncestor(retyping.scope) &&
                      llvm::all_of(functions, [&](Operation *op) {
                        return outermost->isProperAncestor(op);
                      });
  if (!retyping.keepSignature)
    if (Operation *copy =
            findCopyWithCallers(copies, hasOwnModule, *retyping.calls)) {
      Refusal reason("this is a copy of the function, and its callers are out "
                     "of reach: retype it outside 'transform.alternatives', or "
                     "use 'keep_signature'");
      // That op does not show why an alternative failed.
      report.missed(copy->getLoc(), reason);
      return {{copy->getLoc(), reason}};
    }
  if (hasOwnModule) {
    retyping.scope = outermost;
    retyping.calls = &storage.emplace(outermost);
  }
  return std::nullopt;
}
