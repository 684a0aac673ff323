//===- Propagate.cpp - Putting constants into functions -------------------===//

#include "scalpel/Constants/Propagate.h"

#include "Callables.h"
#include "Materialize.h"
#include "Signatures.h"
#include "Specialize.h"

#include "scalpel/Constants/ConstantAnalysis.h"
#include "scalpel/Support/Erasure.h"
#include "scalpel/Support/Prefetcher.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

namespace {
struct FunctionPlan {
  FunctionOpInterface function;
  SmallVector<Site, 1> sites = {};
  /// The arguments and call results that have no constant.
  SmallVector<Value, 2> unknown = {};
  bool isChanged = false;
};
} // namespace

static std::string describe(Value value) {
  if (auto result = dyn_cast<OpResult>(value))
    return concatText("result ", result.getResultNumber(), " of this call");
  return concatText("argument ", cast<BlockArgument>(value).getArgNumber(),
                    " of ", describeCallable(getCallableOfArgument(value)));
}

static void reportMiss(Report &report, Value value, const char *verdict,
                       const Report::Miss &miss) {
  if (report.wantsReasons())
    report.missed(miss.location,
                  Refusal("", describe(value), verdict, miss.reason.str()));
}

static FunctionPlan planFunction(FunctionOpInterface function,
                                 ConstantAnalysis &analysis, Report &report) {
  FunctionPlan plan{function};
  auto consider = [&](Value value) {
    Constant constant = analysis.lookup(value);
    if (!constant) {
      plan.unknown.push_back(value);
    } else if (isForcedTailCall(value.getDefiningOp())) {
      reportMiss(report, value, " stays: ",
                 {value.getLoc(), Refusal("musttail requires returning it")});
    } else if (auto refusal = checkMaterializable(constant, value.getType())) {
      reportMiss(report, value, " stays: ", {value.getLoc(), *refusal});
    } else {
      plan.sites.push_back({value, constant});
    }
  };
  llvm::for_each(function.getArguments(), consider);
  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getNumResults() != 0 && isa<CallOpInterface>(op))
      for (Value result : op->getResults())
        if (!result.use_empty())
          consider(result);
    return op->getNumRegions() != 0 && isa<FunctionOpInterface>(op)
               ? WalkResult::skip()
               : WalkResult::advance();
  });
  return plan;
}

static void explainUnknown(ArrayRef<FunctionPlan> plans,
                           ConstantAnalysis &analysis, Report &report) {
  for (const FunctionPlan &plan : plans)
    for (Value value : plan.unknown)
      for (const Report::Miss &miss : analysis.explain(value))
        reportMiss(report, value, " is not constant: ", miss);
}

namespace {
/// Plans and carries out the rounds of one propagation.
class Propagator : ScopedListener {
public:
  Propagator(RewriterBase &rewriter, CallIndex &index,
             const PropagateOptions &options, Report &report)
      : ScopedListener(rewriter), rewriter(rewriter), materializer(rewriter),
        index(index), feed(rewriter, index), options(options), report(report) {}

  /// Returns the functions that changed.
  SmallVector<Operation *> run(SmallVector<FunctionOpInterface> targets);

private:
  /// Adds the clones to `targets`.
  void runRound(SmallVectorImpl<FunctionOpInterface> &targets, bool mayClone);

  /// Each returns whether it changed the function.
  bool replaceUses(FunctionPlan &plan);
  bool eraseArguments(FunctionPlan &plan);

  void notifyOperationErased(Operation *op) override {
    if (auto found = obstacles.find(op); found != obstacles.end()) {
      freed.insert_range(found->second);
      obstacles.erase(found);
    }
    ForwardingListener::notifyOperationErased(op);
  }

  RewriterBase &rewriter;
  Materializer materializer;
  CallIndex &index;
  CallIndexFeed feed;
  const PropagateOptions &options;
  Report &report;
  OpList changed;
  /// The op results that calls no longer take.
  SmallVector<Value> dropped;
  /// The functions that might change more without each op: one that rejects a
  /// constant, takes an address, or adds to too many sets of constants.
  DenseMap<Operation *, SmallVector<FunctionOpInterface, 1>> obstacles;
  /// Those that have lost an obstacle.
  SetVector<FunctionOpInterface> freed;
};
} // namespace

bool Propagator::replaceUses(FunctionPlan &plan) {
  materializer.replaceUses(plan.sites);
  bool changed = false;
  for (const Site &site : llvm::reverse(plan.sites)) {
    Location location = site.value.getLoc();
    if (site.rejecter) {
      obstacles[site.rejecter].push_back(plan.function);
      reportMiss(report, site.value,
                 " stays: ", {location, explainRejection(site)});
    } else if (site.replacement) {
      changed = true;
      if (report.isEnabled())
        report.passed(location, describe(site.value), " is ", site.constant);
    }
  }
  return changed;
}

bool Propagator::eraseArguments(FunctionPlan &plan) {
  FunctionOpInterface function = plan.function;
  auto sites = llvm::filter_to_vector(plan.sites, [&](const Site &site) {
    auto argument = dyn_cast<BlockArgument>(site.value);
    if (!argument || !argument.use_empty())
      return false;
    if (!options.isInUse || !options.isInUse(argument))
      return true;
    reportMiss(report, argument, " stays: ",
               {argument.getLoc(), Refusal("a loop is iterating over it")});
    return false;
  });
  if (sites.empty())
    return false;
  BitVector erased(function.getArguments().size());
  for (Site &site : sites)
    erased.set(cast<BlockArgument>(site.value).getArgNumber());
  if (std::optional<Refusal> refusal =
          checkSignature(function, erased, index)) {
    if (report.wantsReasons())
      report.missed(function.getLoc(),
                    Refusal("", describeCallable(function),
                            " keeps its signature: ", refusal->str()));
    return false;
  }

  for (CallOpInterface call : index.getCalls(function)) {
    OperandRange operands = call.getArgOperands();
    for (unsigned position : erased.set_bits())
      if (isa<OpResult>(operands[position]))
        dropped.push_back(operands[position]);
    rewriter.modifyOpInPlace(call, [&] { eraseOperands(call, erased); });
  }
  if (options.onArgumentErased)
    for (Site &site : sites)
      options.onArgumentErased(cast<BlockArgument>(site.value),
                               site.replacement);
  // `checkSignature` has ruled out a failure.
  rewriter.modifyOpInPlace(function,
                           [&] { (void)function.eraseArguments(erased); });
  if (report.isEnabled())
    report.passed(function.getLoc(), "removed ", erased.count(), " of the ",
                  erased.size(), " arguments of ", describeCallable(function));
  return true;
}

void Propagator::runRound(SmallVectorImpl<FunctionOpInterface> &targets,
                          bool mayClone) {
  index.update();
  auto analyze = [&] {
    return std::make_unique<ConstantAnalysis>(
        index.getRoot(),
        ConstantAnalysis::Options{options.closedWorld, kMaxCopiedElements,
                                  [&]() -> CallIndex & { return index; }});
  };
  report.holdMisses();
  size_t numOriginals = targets.size();
  Specialization start =
      mayClone ? specialize(rewriter, targets, options, analyze, report)
               : Specialization{analyze(), {}};
  ConstantAnalysis &analysis = *start.analysis;

  SmallVector<FunctionPlan, 0> plans;
  plans.reserve(targets.size());
  Prefetcher ahead;
  for (FunctionOpInterface function : targets) {
    ahead.reach(function);
    plans.push_back(planFunction(function, analysis, report));
  }
  if (report.isEnabled())
    explainUnknown(plans, analysis, report);

  for (FunctionPlan &plan : plans) {
    ahead.reach(plan.function);
    plan.isChanged = replaceUses(plan);
  }
  for (auto [position, plan] : llvm::enumerate(plans)) {
    ahead.reach(plan.function);
    if (eraseArguments(plan) || plan.isChanged || position >= numOriginals)
      changed.insert(plan.function);
  }
  // Without remarks, the reasons are read only if nothing changed, and then the
  // analysis still holds.
  if (changed.empty() && report.wantsReasons() && !report.isEnabled())
    explainUnknown(plans, analysis, report);

  for (FunctionOpInterface function : targets)
    for (Operation *user : index.getOtherUsers(function))
      obstacles[user].push_back(function);
  for (FunctionOpInterface function : start.blocked)
    for (Value argument : function.getArguments())
      for (Operation *user : argument.getUsers())
        obstacles[user].push_back(function);
  // This comes last, since the plans point at the constant ops.
  eraseUnusedProducers(rewriter, std::exchange(dropped, {}));
}

SmallVector<Operation *>
Propagator::run(SmallVector<FunctionOpInterface> targets) {
  while (true) {
    obstacles.clear();
    runRound(targets, options.specialize);
    if (freed.empty())
      break;
    // One erasure may lead to the next. Rounds over just the freed functions
    // follow such a chain cheaply, but only a full round shows the end.
    while (!freed.empty()) {
      SmallVector<FunctionOpInterface, 0> few = freed.takeVector();
      runRound(few, /*mayClone=*/false);
    }
  }
  report.releaseMisses();
  return changed.takeAll();
}

SmallVector<Operation *>
scalpel::propagateCallConstants(RewriterBase &rewriter, Operation *root,
                                ArrayRef<FunctionOpInterface> functions,
                                const PropagateOptions &options,
                                Report &report) {
  SmallVector<FunctionOpInterface> targets;
  Prefetcher ahead;
  for (FunctionOpInterface function : functions) {
    ahead.reach(function);
    if (!function.isExternal())
      targets.push_back(function);
    else if (report.wantsReasons())
      report.missed(function.getLoc(),
                    Refusal("", describeCallable(function), " has no body"));
  }

  if (targets.empty())
    return {};

  std::optional<CallIndex> ownIndex;
  CallIndex &index = options.calls ? *options.calls : ownIndex.emplace(root);
  return Propagator(rewriter, index, options, report).run(std::move(targets));
}
