//===- Specialize.cpp - A copy for each set of constants ------------------===//
//
// A call that gets a callee of its own may have a constant result, which may be
// passed on, so the work goes in rounds. In a chain of such calls each round
// would get one call further. So from the third on, every other round looks
// ahead: it reads the result of each call as if the callee had its copy.
//
//===----------------------------------------------------------------------===//

#include "Specialize.h"

#include "Callables.h"
#include "CopyPlan.h"

#include "mlir/IR/IRMapping.h"

#include <deque>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;
using Copy = CopyPlan::Copy;

/// Names the function that a clone descends from, so that the limit holds over
/// several applications. It is a string, since a symbol would take the address.
static constexpr StringLiteral kCloneOf = "scalpel.clone_of";

namespace {
class Specializer {
public:
  Specializer(RewriterBase &rewriter, ArrayRef<FunctionOpInterface> functions,
              CallIndex &index, const PropagateOptions &options,
              Report &report);

  enum class Outcome { Unchanged, Settled, MayFindMore };
  Outcome runRound(ConstantAnalysis &analysis);
  void runRoundAhead(ConstantAnalysis &analysis);

  Targets targets;
  /// Those that the last round left as they are, for too many sets of
  /// constants.
  SmallVector<FunctionOpInterface> blocked;

private:
  void addTarget(Target target);
  Outcome apply(CopyPlan &plan);
  FunctionOpInterface clone(unsigned position, IRMapping &mapping);
  void redirect(CallOpInterface call, FunctionOpInterface clone);

  RewriterBase &rewriter;
  CallIndex &index;
  uint64_t maxClones;
  Report &report;
  std::deque<Family> families;
  std::deque<SmallVector<unsigned, 2>> twinLists;
  /// How often each call has been given another callee.
  DenseMap<Operation *, unsigned> redirectCounts;
};
} // namespace

Specializer::Specializer(RewriterBase &rewriter,
                         ArrayRef<FunctionOpInterface> functions,
                         CallIndex &index, const PropagateOptions &options,
                         Report &report)
    : rewriter(rewriter), index(index), maxClones(options.maxClones),
      report(report) {
  DenseMap<Operation *, Family *> cloned;
  for (FunctionOpInterface op : functions) {
    addTarget({op, nullptr});
    if (std::optional<Refusal> reason =
            checkClonable(op, options.closedWorld)) {
      targets.list.back().isUnique = targets.list.back().isOpaque = true;
      report.missed(op.getLoc(),
                    Refusal("", describeCallable(op),
                            " is not specialized: ", reason->str()));
    }
    auto name =
        dyn_cast_if_present<StringAttr>(op->getDiscardableAttr(kCloneOf));
    Operation *ancestor =
        name ? index.lookup(op->getParentOp(), FlatSymbolRefAttr::get(name))
             : nullptr;
    if (!ancestor)
      continue;
    Family *&family = cloned[ancestor];
    if (!family)
      family = &families.emplace_back(Family{ancestor});
    ++family->numClones;
    targets.list.back().family = family;
  }
  for (Target &target : targets.list)
    if (!target.family && !(target.family = cloned.lookup(target.op)))
      target.family = &families.emplace_back(Family{target.op});
}

void Specializer::addTarget(Target target) {
  targets.positions[target.op] = targets.list.size();
  targets.list.push_back(target);
}

FunctionOpInterface Specializer::clone(unsigned position, IRMapping &mapping) {
  Target &original = targets.list[position];
  auto copy = cast<FunctionOpInterface>(rewriter.clone(*original.op, mapping));
  rewriter.modifyOpInPlace(copy, [&] {
    copy.setPrivate();
    makeLocalToFile(copy);
    copy->setDiscardableAttr(
        kCloneOf, SymbolTable::getSymbolName(original.family->ancestor));
    index.insertSymbol(copy);
  });
  if (report.isEnabled())
    report.passed(copy.getLoc(), "cloned ", describeCallable(original.op),
                  " as ", describeCallable(copy));
  if (!original.twins)
    original.twins = &twinLists.emplace_back(1, position);
  original.twins->push_back(targets.list.size());
  ++original.family->numClones;
  addTarget({copy, original.family, original.twins});
  return copy;
}

/// Points `call` at `clone`, a sibling of its callee.
void Specializer::redirect(CallOpInterface call, FunctionOpInterface clone) {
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

Specializer::Outcome Specializer::apply(CopyPlan &plan) {
  OpBuilder::InsertionGuard guard(rewriter);
  SmallVector<std::pair<CallOpInterface, Copy *>> routes;
  for (auto [call, callee] :
       llvm::zip_equal(plan.outside.calls, plan.outside.general->callees))
    routes.emplace_back(call, callee);
  for (auto [position, function] : llvm::enumerate(plan.functions)) {
    // The original serves one set, which keeps the handles into it alive.
    Copy *original = function.general ? function.general : function.copies[0];
    rewriter.setInsertionPointAfter(function.target.op);
    for (Copy *copy : function.copies) {
      IRMapping mapping;
      if (copy != original)
        copy->op = clone(position, mapping);
      for (auto [call, callee] : llvm::zip_equal(function.calls, copy->callees))
        routes.emplace_back(mapping.lookupOrDefault(call.getOperation()),
                            callee);
    }
  }
  bool hasCloned = targets.list.size() != plan.functions.size();
  Outcome outcome = hasCloned ? Outcome::MayFindMore : Outcome::Unchanged;
  for (auto [call, callee] : routes) {
    if (!callee->op)
      continue;
    redirect(call, callee->op);
    // A new callee can make the call's results constant. Each one fixes a
    // further argument, which bounds the rounds that make no clone.
    if (!hasCloned)
      outcome = std::max(outcome,
                         ++redirectCounts[call] <= call.getArgOperands().size()
                             ? Outcome::MayFindMore
                             : Outcome::Settled);
  }
  index.update();
  return outcome;
}

Specializer::Outcome Specializer::runRound(ConstantAnalysis &analysis) {
  CopyPlan plan(targets, analysis, maxClones);
  Outcome outcome = apply(plan);
  blocked.clear();
  for (const CopyPlan::Function &function : plan.functions)
    if (function.isBlocked)
      blocked.push_back(function.target.op);
  if (outcome != Outcome::MayFindMore)
    for (Operation *op : plan.overLimit)
      report.missed(op->getLoc(),
                    Refusal("", describeCallable(op),
                            " is not specialized: its calls pass more than ",
                            maxClones, " sets of constants (max_clones)"));
  return outcome;
}

void Specializer::runRoundAhead(ConstantAnalysis &analysis) {
  using Context = ConstantAnalysis::Context;
  std::deque<SmallVector<Constant, 0>> keys;
  // For each target. One entry past the limit shows that it was exceeded.
  std::vector<llvm::SmallDenseMap<ArrayRef<Constant>, Context>> contexts(
      targets.list.size());
  analysis.setRouter([&](CallOpInterface call, ArrayRef<Constant> operands) {
    std::optional<unsigned> found =
        targets.positions.lookup(index.getCallee(call));
    if (!found)
      return ConstantAnalysis::kAllRuns;
    const Target &callee = targets.list[*found];
    auto &known = contexts[*found];
    Key key = makeKey(call, callee.op,
                      [&](unsigned position) { return operands[position]; });
    if (key.empty() || callee.isOpaque || known.size() > maxClones)
      return ConstantAnalysis::kAllRuns;
    if (Context context = known.lookup(key))
      return context;
    return known[keys.emplace_back(ArrayRef(key))] = analysis.assume(key);
  });
  CopyPlan plan(targets, analysis, maxClones);
  bool wasMisled = false;
  for (auto [target, function, known] :
       llvm::zip_equal(targets.list, plan.functions, contexts))
    if (known.size() > maxClones || (!known.empty() && function.isBlocked))
      wasMisled = target.isOpaque = true;
  if (!wasMisled)
    apply(plan);
}

Specialization constants::specialize(
    RewriterBase &rewriter, SmallVectorImpl<FunctionOpInterface> &functions,
    const PropagateOptions &options,
    function_ref<std::unique_ptr<ConstantAnalysis>()> analyze, Report &report) {
  using Outcome = Specializer::Outcome;
  std::unique_ptr<ConstantAnalysis> analysis = analyze();
  Specializer specializer(rewriter, functions, analysis->getCallIndex(),
                          options, report);
  Outcome outcome = Outcome::MayFindMore;
  for (unsigned round = 1; outcome == Outcome::MayFindMore; ++round) {
    if (round >= 3 && round % 2 == 1)
      specializer.runRoundAhead(*analysis);
    else
      outcome = specializer.runRound(*analysis);
    if (outcome != Outcome::Unchanged)
      analysis = analyze();
  }
  for (const Target &clone :
       llvm::drop_begin(specializer.targets.list, functions.size()))
    functions.push_back(clone.op);
  return {std::move(analysis), std::move(specializer.blocked)};
}
