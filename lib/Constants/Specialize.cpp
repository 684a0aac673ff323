//===- Specialize.cpp - A copy for each set of constants ------------------===//

#include "Specialize.h"

#include "Flow.h"
#include "Materialize.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SCCIterator.h"

#include <deque>
#include <unordered_map>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

/// Names the function that a clone descends from, so that the limit holds over
/// several applications. It is a string, since a symbol would take the address.
static constexpr StringLiteral kCloneOf = "scalpel.clone_of";

namespace {
struct Target;

/// A constant for each argument, or null. Empty if all would be null.
using Key = SmallVector<Constant, 0>;

/// A function as it runs for one key.
struct Copy {
  Target *function;
  Key key;
  ConstantAnalysis::Context context;
  /// What each of the function's `calls` calls from this copy.
  SmallVector<Copy *, 1> callees = {};
  FunctionOpInterface op = {};
};

/// A target, as a node of the call graph of the targets.
struct Target {
  FunctionOpInterface op;
  /// Its calls to targets, and what each of them calls.
  SmallVector<CallOpInterface, 1> calls;
  SmallVector<Target *, 1> callees;
  /// The calls to it from copies that are settled, as positions in `calls`.
  SmallVector<std::pair<Copy *, unsigned>, 1> callers;
  SmallVector<Copy *, 1> copies;
  /// The copy with the empty key, if it needs one.
  Copy *general = nullptr;
  /// Whether it is in the recursive group that is being planned.
  bool isOpen = false;
};
} // namespace

template <>
struct llvm::GraphTraits<Target *> {
  using NodeRef = Target *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef *child_begin(NodeRef node) { return node->callees.begin(); }
  static NodeRef *child_end(NodeRef node) { return node->callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// Plans all copies on the unchanged IR, callers before callees, so that one
/// round carries constants down a call chain of any depth.
class Specializer::Round {
public:
  Round(Specializer &owner, ConstantAnalysis &analysis,
        ArrayRef<FunctionOpInterface> targets);

  void plan();
  /// Returns whether another round may find more to do.
  bool apply(SmallVectorImpl<FunctionOpInterface> &targets,
             DenseSet<Operation *> &changed);

  /// The functions that have too many sets of constants.
  SmallVector<Operation *> overLimit;
  /// Whether `apply` changed the callee of a call.
  bool hasRedirected = false;

private:
  Key getKey(Copy &caller, unsigned position);
  Key addAgreedConstants(FunctionOpInterface op, Key key);
  Copy *findTwin(Target &function, const Key &key);
  Copy *getCopy(Target &function, Key key);
  Target *planGroup(ArrayRef<Target *> group, bool specialize);
  void settle(Copy &copy);
  Operation *getAncestor(Operation *op) {
    return owner.ancestors.lookup_or(op, op);
  }

  Specializer &owner;
  ConstantAnalysis &analysis;
  std::vector<Target> functions;
  /// Stands for all the code that is not in a target.
  Target outside;
  std::deque<Copy> copies;
  /// What earlier rounds made of each function, keyed by all their constants.
  DenseMap<Operation *, std::vector<Copy>> families;
  /// The clones that this round plans, by ancestor.
  DenseMap<Operation *, size_t> plannedClones;
  /// The copies of the open group, by the hash of their function and key.
  std::unordered_multimap<size_t, Copy *> openCopies;
};

Specializer::Round::Round(Specializer &owner, ConstantAnalysis &analysis,
                          ArrayRef<FunctionOpInterface> targets)
    : owner(owner), analysis(analysis), functions(targets.size()) {
  DenseMap<Operation *, Target *> functionOf;
  for (auto [function, op] : llvm::zip_equal(functions, targets)) {
    function.op = op;
    functionOf[op] = &function;
    if (Operation *source = owner.sources.lookup(op))
      families[source].push_back({&function,
                                  addAgreedConstants(op, {}),
                                  ConstantAnalysis::kAllRuns,
                                  {},
                                  op});
  }
  for (Target &callee : functions) {
    for (CallOpInterface call : analysis.getCallIndex().getCalls(callee.op)) {
      Target *caller = functionOf.lookup_or(
          call->getParentOfType<FunctionOpInterface>(), &outside);
      caller->calls.push_back(call);
      caller->callees.push_back(&callee);
    }
  }
}

Key Specializer::Round::getKey(Copy &caller, unsigned position) {
  FunctionOpInterface callee = caller.function->callees[position]->op;
  Key key;
  for (auto [argument, operand] :
       llvm::zip(callee.getArguments(),
                 caller.function->calls[position].getArgOperands())) {
    if (argument.use_empty() || argument.getType() != operand.getType() ||
        analysis.lookup(argument))
      continue;
    Constant constant = analysis.lookup(operand, caller.context);
    if (!constant || checkMaterializable(constant, argument.getType()))
      continue;
    key.resize(callee.getArguments().size());
    key[argument.getArgNumber()] = constant;
  }
  return key;
}

Key Specializer::Round::addAgreedConstants(FunctionOpInterface op, Key key) {
  key.resize(op.getArguments().size());
  for (auto [constant, argument] : llvm::zip_equal(key, op.getArguments()))
    if (!constant && !argument.use_empty())
      constant = analysis.lookup(argument);
  return key;
}

/// A copy from an earlier round that serves `key`. Without it, each round could
/// unroll a recursion one step further.
Copy *Specializer::Round::findTwin(Target &function, const Key &key) {
  auto family = families.find(owner.sources.lookup(function.op));

  if (key.empty() || family == families.end())
    return nullptr;
  Key whole = addAgreedConstants(function.op, key);
  auto twin = llvm::find_if(family->second,
                            [&](Copy &copy) { return copy.key == whole; });
  return twin == family->second.end() ? nullptr : &*twin;
}

Copy *Specializer::Round::getCopy(Target &function, Key key) {
  if (Copy *twin = findTwin(function, key))
    return twin;
  llvm::hash_code hash = llvm::hash_value(&function);
  for (const Constant &constant : key)
    hash = llvm::hash_combine(hash, constant.hash());
  for (auto [unused, copy] : llvm::make_range(openCopies.equal_range(hash)))
    if (copy->function == &function && copy->key == key)
      return copy;

  auto context =
      key.empty() ? ConstantAnalysis::kAllRuns : analysis.assume(key);
  Copy *copy = &copies.emplace_back(Copy{&function, std::move(key), context});
  copy->callees.resize(function.calls.size());
  if (!function.copies.empty())
    ++plannedClones[getAncestor(function.op)];
  function.copies.push_back(copy);
  if (copy->key.empty())
    function.general = copy;
  openCopies.emplace(hash, copy);
  return copy;
}

/// Chooses the copies of functions that call each other. Gives up at the first
/// function that needs too many, and returns it.
Target *Specializer::Round::planGroup(ArrayRef<Target *> group,
                                      bool specialize) {
  openCopies = {};
  Target *crowded = nullptr;
  auto route = [&](Copy &caller, unsigned position) {
    Target &callee = *caller.function->callees[position];
    if (crowded)
      return;
    caller.callees[position] =
        getCopy(callee, specialize ? getKey(caller, position) : Key());
    Operation *ancestor = getAncestor(callee.op);
    size_t sets = owner.cloneCounts.lookup(ancestor) +
                  plannedClones.lookup(ancestor) + (callee.general ? 0 : 1);
    if (callee.copies.size() > 1 && sets > owner.maxClones)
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

  for (Target *function : group) {
    if (!function->copies.empty())
      plannedClones[getAncestor(function->op)] -= function->copies.size() - 1;
    function->copies.clear();
    function->general = nullptr;
    if (analysis.getCallIndex().hasUnseenCallers(function->op))
      getCopy(*function, {});
    for (auto [caller, position] : function->callers)
      route(*caller, position);
  }
  routeRecursiveCalls();
  // A function that never runs still has calls, which need a callee.
  for (Target *function : group) {
    if (function->copies.empty())
      getCopy(*function, {});
    routeRecursiveCalls();
  }
  return crowded;
}

void Specializer::Round::settle(Copy &copy) {
  for (auto [position, callee] : llvm::enumerate(copy.function->callees))
    if (!callee->isOpen)
      callee->callers.emplace_back(&copy, position);
}

void Specializer::Round::plan() {
  settle(*getCopy(outside, {}));

  Target entry;
  llvm::append_range(entry.callees, llvm::make_pointer_range(functions));
  SmallVector<SmallVector<Target *, 1>, 0> groups;
  for (auto group = llvm::scc_begin(&entry); !group.isAtEnd(); ++group)
    groups.emplace_back(group->begin(), group->end());
  groups.pop_back(); // The entry's own.
  for (ArrayRef<Target *> group : llvm::reverse(groups)) {
    for (Target *function : group)
      function->isOpen = true;
    // Specializing for only the first few sets would make a second run do more.
    if (Target *crowded = planGroup(group, /*specialize=*/true)) {
      overLimit.push_back(crowded->op);
      planGroup(group, /*specialize=*/false);
    }
    for (Target *function : group)
      for (Copy *copy : function->copies)
        settle(*copy);
    for (Target *function : group)
      function->isOpen = false;
  }
}

/// Points `call` at `clone`, a sibling of its callee.
static void redirect(RewriterBase &rewriter, CallOpInterface call,
                     FunctionOpInterface clone) {
  auto name = cast<SymbolRefAttr>(call.getCallableForCallee());
  SymbolRefAttr newName = FlatSymbolRefAttr::get(clone.getNameAttr());
  if (!name.getNestedReferences().empty()) {
    SmallVector<FlatSymbolRefAttr> path(name.getNestedReferences());
    path.back() = cast<FlatSymbolRefAttr>(newName);
    newName = SymbolRefAttr::get(name.getRootReference(), path);
    if (clone.isPrivate())
      rewriter.modifyOpInPlace(clone, [&] { clone.setNested(); });
  }
  rewriter.modifyOpInPlace(call, [&] { call.setCalleeFromCallable(newName); });
}

bool Specializer::Round::apply(SmallVectorImpl<FunctionOpInterface> &targets,
                               DenseSet<Operation *> &changed) {
  RewriterBase &rewriter = owner.rewriter;
  OpBuilder::InsertionGuard guard(rewriter);
  SmallVector<std::pair<CallOpInterface, Copy *>> routes;
  for (auto [call, callee] :
       llvm::zip_equal(outside.calls, outside.general->callees))
    routes.emplace_back(call, callee);
  size_t oldSize = targets.size();
  for (Target &function : functions) {
    // The original serves one set, which keeps the handles into it alive.
    Copy *original = function.general ? function.general : function.copies[0];
    rewriter.setInsertionPointAfter(function.op);
    for (Copy *copy : function.copies) {
      IRMapping mapping;
      if (copy != original) {
        SymbolTable &table =
            analysis.getCallIndex().getSymbolTables().getSymbolTable(
                function.op->getParentOp());
        copy->op =
            cast<FunctionOpInterface>(rewriter.clone(*function.op, mapping));
        Operation *ancestor = getAncestor(function.op);
        rewriter.modifyOpInPlace(copy->op, [&] {
          copy->op.setPrivate();
          copy->op->setDiscardableAttr(kCloneOf,
                                       SymbolTable::getSymbolName(ancestor));
          table.insert(copy->op);
        });
        owner.ancestors[copy->op] = ancestor;
        Operation *source =
            owner.sources.try_emplace(function.op, function.op).first->second;
        owner.sources[copy->op] = source;
        ++owner.cloneCounts[ancestor];
        targets.push_back(copy->op);
        changed.insert(copy->op);
        if (owner.report.isEnabled())
          owner.report.passed(function.op.getLoc(), "cloned ",
                              describeCallable(function.op), " as ",
                              describeCallable(copy->op));
      }
      for (auto [call, callee] : llvm::zip_equal(function.calls, copy->callees))
        routes.emplace_back(mapping.lookupOrDefault(call.getOperation()),
                            callee);
    }
  }
  bool hasProgressed = targets.size() != oldSize;
  for (auto [call, callee] : routes) {
    if (!callee->op)
      continue;
    redirect(rewriter, call, callee->op);
    hasRedirected = true;
    // A new callee can make the call's results constant. Each one fixes a
    // further argument, which bounds the rounds that make no clone.
    hasProgressed |=
        ++owner.redirectCounts[call] <= call.getArgOperands().size();
  }
  return hasProgressed;
}

bool Specializer::run(ConstantAnalysis &analysis,
                      SmallVectorImpl<FunctionOpInterface> &functions,
                      DenseSet<Operation *> &changed) {
  if (isDone)
    return false;
  for (FunctionOpInterface op : functions) {
    auto name =
        dyn_cast_if_present<StringAttr>(op->getDiscardableAttr(kCloneOf));
    Operation *ancestor =
        name ? analysis.getCallIndex().lookup(op->getParentOp(),
                                              FlatSymbolRefAttr::get(name))
             : nullptr;
    if (ancestor && ancestors.try_emplace(op, ancestor).second)
      ++cloneCounts[ancestor];
  }
  Round round(*this, analysis, functions);
  round.plan();
  if (round.apply(functions, changed))
    return true;
  isDone = true;
  for (Operation *op : round.overLimit)
    report.missed(op->getLoc(),
                  Refusal("", describeCallable(op),
                          " is not specialized: its calls pass more than ",
                          maxClones, " sets of constants (max_clones)"));
  return round.hasRedirected;
}
