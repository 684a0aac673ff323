//===- CopyPlan.cpp - Which copies of functions their calls need ----------===//

#include "CopyPlan.h"

#include "Materialize.h"

#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;
using Copy = CopyPlan::Copy;
using Function = CopyPlan::Function;

template <>
struct llvm::GraphTraits<CopyPlan::Function *> {
  using NodeRef = CopyPlan::Function *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef *child_begin(NodeRef node) { return node->callees.begin(); }
  static NodeRef *child_end(NodeRef node) { return node->callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

Key constants::makeKey(CallOpInterface call, FunctionOpInterface callee,
                       function_ref<Constant(unsigned)> getConstant) {
  Key key;
  for (auto [argument, operand] :
       llvm::zip(callee.getArguments(), call.getArgOperands())) {
    if (argument.use_empty() || argument.getType() != operand.getType())
      continue;
    Constant constant = getConstant(argument.getArgNumber());
    if (!constant || checkMaterializable(constant, argument.getType()))
      continue;
    key.resize(callee.getArguments().size());
    key[argument.getArgNumber()] = constant;
  }
  return key;
}

CopyPlan::CopyPlan(const Targets &targets, ConstantAnalysis &analysis,
                   uint64_t maxClones)
    : functions(targets.list.size()), analysis(analysis), maxClones(maxClones) {
  for (auto [callee, target] : llvm::zip_equal(functions, targets.list)) {
    callee.target = target;
    target.family->numPlanned = 0;
    for (CallOpInterface call : analysis.getCallIndex().getCalls(target.op)) {
      std::optional<unsigned> position = targets.positions.lookup(
          call->getParentOfType<FunctionOpInterface>());
      Function &caller = position ? functions[*position] : outside;
      caller.calls.push_back(call);
      caller.callees.push_back(&callee);
    }
  }
  plan();
}

/// Leaves out the constants on which all calls agree, which need no copy.
Key CopyPlan::getKey(Copy &caller, unsigned position) {
  CallOpInterface call = caller.function->calls[position];
  FunctionOpInterface callee = caller.function->callees[position]->target.op;
  return makeKey(call, callee, [&](unsigned at) {
    return analysis.lookup(callee.getArgument(at))
               ? Constant()
               : analysis.lookup(call.getArgOperands()[at], caller.context);
  });
}

Key CopyPlan::addAgreedConstants(FunctionOpInterface op, Key key) {
  key.resize(op.getArguments().size());
  for (auto [constant, argument] : llvm::zip_equal(key, op.getArguments()))
    if (!constant && !argument.use_empty())
      constant = analysis.lookup(argument);
  return key;
}

/// A copy from an earlier plan that serves `key`. Without it, each plan could
/// unroll a recursion one step further.
Copy *CopyPlan::findTwin(Function &function, const Key &key) {
  if (key.empty() || !function.target.twins)
    return nullptr;
  Key whole = addAgreedConstants(function.target.op, key);
  for (unsigned position : *function.target.twins) {
    Function &twin = functions[position];
    FunctionOpInterface op = twin.target.op;
    if (!twin.existing)
      twin.existing = &existingCopies.emplace_back(
          Copy{.function = &twin,
               .key = addAgreedConstants(op, {}),
               .context = ConstantAnalysis::kAllRuns,
               .op = op});
    if (twin.existing->key == whole)
      return twin.existing;
  }
  return nullptr;
}

Copy *CopyPlan::getCopy(Function &function, Key key) {
  if (Copy *twin = findTwin(function, key))
    return twin;
  if (Copy *known = openCopies.lookup({&function, key}))
    return known;

  auto context =
      key.empty() ? ConstantAnalysis::kAllRuns : analysis.assume(key);
  Copy *copy = &copies.emplace_back(Copy{&function, std::move(key), context});
  copy->callees.resize(function.calls.size());
  if (!function.copies.empty())
    ++function.target.family->numPlanned;
  function.copies.push_back(copy);
  if (copy->key.empty())
    function.general = copy;
  return openCopies[{&function, copy->key}] = copy;
}

/// Chooses the copies of functions that call each other. Gives up at the first
/// function that needs too many, and returns it.
Function *CopyPlan::planGroup(ArrayRef<Function *> group, bool specialize) {
  openCopies.clear();
  Function *crowded = nullptr;
  auto route = [&](Copy &caller, unsigned position) {
    Function &callee = *caller.function->callees[position];
    if (crowded)
      return;
    bool mayCopy = specialize && !callee.target.isUnique;
    caller.callees[position] =
        getCopy(callee, mayCopy ? getKey(caller, position) : Key());
    Family &family = *callee.target.family;
    size_t sets =
        family.numClones + family.numPlanned + (callee.general ? 0 : 1);
    if (callee.copies.size() > 1 && sets > maxClones)
      crowded = &callee;
  };
  size_t next = copies.size();
  auto routeRecursiveCalls = [&] {
    for (; next < copies.size(); ++next)
      for (auto [position, callee] :
           llvm::enumerate(copies[next].function->callees))
        if (callee->isOpen)
          route(copies[next], position);
  };

  for (Function *function : group) {
    if (!function->copies.empty())
      function->target.family->numPlanned -= function->copies.size() - 1;
    function->copies.clear();
    function->general = nullptr;
    if (analysis.getCallIndex().hasUnseenCallers(function->target.op))
      getCopy(*function, {});
    for (auto [caller, position] : function->callers)
      route(*caller, position);
  }
  routeRecursiveCalls();
  // A function that never runs still has calls, which need a callee.
  for (Function *function : group) {
    if (function->copies.empty())
      getCopy(*function, {});
    routeRecursiveCalls();
  }
  return crowded;
}

static void settle(Copy &copy) {
  for (auto [position, callee] : llvm::enumerate(copy.function->callees))
    if (!callee->isOpen)
      callee->callers.emplace_back(&copy, position);
}

void CopyPlan::plan() {
  settle(*getCopy(outside, {}));

  Function entry;
  llvm::append_range(entry.callees, llvm::make_pointer_range(functions));
  SmallVector<SmallVector<Function *, 1>, 0> groups;
  for (auto group = llvm::scc_begin(&entry); !group.isAtEnd(); ++group)
    groups.emplace_back(group->begin(), group->end());
  groups.pop_back(); // The entry's own.
  for (ArrayRef<Function *> group : llvm::reverse(groups)) {
    for (Function *function : group)
      function->isOpen = true;
    // Specializing for only the first few sets would make a second run do more.
    if (Function *crowded = planGroup(group, /*specialize=*/true)) {
      overLimit.push_back(crowded->target.op);
      for (Function *function : group)
        function->isBlocked = true;
      planGroup(group, /*specialize=*/false);
    }
    for (Function *function : group)
      for (Copy *copy : function->copies)
        settle(*copy);
    for (Function *function : group)
      function->isOpen = false;
  }
}
