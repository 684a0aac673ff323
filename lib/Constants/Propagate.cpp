//===- Propagate.cpp - Putting constants into functions -------------------===//

#include "scalpel/Constants/Propagate.h"

#include "Callables.h"
#include "Materialize.h"
#include "Signatures.h"
#include "Specialize.h"

#include "scalpel/Constants/ConstantAnalysis.h"
#include "scalpel/Support/Erasure.h"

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
/// Carries out the plans.
class Propagator {
public:
  Propagator(RewriterBase &rewriter, const CallIndex &index,
             const PropagateOptions &options, Report &report)
      : rewriter(rewriter), materializer(rewriter), index(index),
        options(options), report(report) {}

  /// Each returns whether it changed the function.
  bool replaceUses(FunctionPlan &plan);
  bool eraseArguments(FunctionPlan &plan);

  /// Erases the producers that calls no longer need. Returns whether that
  /// removed an obstacle: an op that rejected a constant, names one of
  /// `targets`, or uses an argument of `blocked`.
  bool eraseProducers(ArrayRef<FunctionOpInterface> targets,
                      ArrayRef<FunctionOpInterface> blocked);

private:
  /// The op results that calls no longer take.
  SmallVector<Value> dropped;
  /// The ops without which more might change.
  OpList obstacles;
  RewriterBase &rewriter;
  Materializer materializer;
  const CallIndex &index;
  const PropagateOptions &options;
  Report &report;
};
} // namespace

bool Propagator::replaceUses(FunctionPlan &plan) {
  materializer.replaceUses(plan.sites);
  bool changed = false;
  for (const Site &site : llvm::reverse(plan.sites)) {
    Location location = site.value.getLoc();
    if (site.rejecter) {
      obstacles.insert(site.rejecter);
      reportMiss(
          report, site.value, " stays: ",
          {location, Refusal("'", site.rejecter->getName(),
                             "' would not verify with ", site.constant)});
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

bool Propagator::eraseProducers(ArrayRef<FunctionOpInterface> targets,
                                ArrayRef<FunctionOpInterface> blocked) {
  for (FunctionOpInterface function : targets)
    obstacles.insertAll(index.getOtherUsers(function));
  for (FunctionOpInterface function : blocked)
    for (Value argument : function.getArguments())
      for (Operation *user : argument.getUsers())
        obstacles.insert(user);
  size_t before = obstacles.size();
  ErasureGuard guard(rewriter, {&obstacles});
  eraseUnusedProducers(rewriter, dropped);
  return obstacles.size() != before;
}

/// Adds the clones to `targets`, and what changes to `changed`. Returns whether
/// what it erased may have cleared the way for more.
static bool propagateOnce(RewriterBase &rewriter, CallIndex &index,
                          SmallVectorImpl<FunctionOpInterface> &targets,
                          const PropagateOptions &options, Report &report,
                          OpList &changed) {
  auto analyze = [&] {
    return std::make_unique<ConstantAnalysis>(
        index.getRoot(),
        ConstantAnalysis::Options{options.closedWorld, kMaxCopiedElements,
                                  [&]() -> CallIndex & { return index; }});
  };
  report.holdMisses();
  size_t numOriginals = targets.size();
  Specialization start =
      options.specialize
          ? specialize(rewriter, targets, options.maxClones, analyze, report)
          : Specialization{analyze(), {}};
  ConstantAnalysis &analysis = *start.analysis;

  SmallVector<FunctionPlan, 0> plans;
  plans.reserve(targets.size());
  for (FunctionOpInterface function : targets)
    plans.push_back(planFunction(function, analysis, report));
  if (report.isEnabled())
    explainUnknown(plans, analysis, report);

  Propagator propagator(rewriter, index, options, report);
  for (FunctionPlan &plan : plans)
    plan.isChanged = propagator.replaceUses(plan);
  for (auto [position, plan] : llvm::enumerate(plans))
    if (propagator.eraseArguments(plan) || plan.isChanged ||
        position >= numOriginals)
      changed.insert(plan.function);
  // Without remarks, the reasons are read only if nothing changed, and then the
  // analysis still holds.
  if (changed.empty() && report.wantsReasons() && !report.isEnabled())
    explainUnknown(plans, analysis, report);
  // This comes last, since the plans point at the constant ops.
  return propagator.eraseProducers(targets, start.blocked);
}

SmallVector<Operation *>
scalpel::propagateCallConstants(RewriterBase &rewriter, Operation *root,
                                ArrayRef<FunctionOpInterface> functions,
                                const PropagateOptions &options,
                                Report &report) {
  SmallVector<FunctionOpInterface> targets;
  for (FunctionOpInterface function : functions) {
    if (!function.isExternal())
      targets.push_back(function);
    else if (report.wantsReasons())
      report.missed(function.getLoc(),
                    Refusal("", describeCallable(function), " has no body"));
  }

  if (targets.empty())
    return {};

  std::optional<CallIndex> ownIndex;
  CallIndex *index = options.calls ? options.calls : &ownIndex.emplace(root);
  bool isPartial = index->isPartial();
  OpList changed;
  while (propagateOnce(rewriter, *index, targets, options, report, changed))
    index = &ownIndex.emplace(root, /*isCopy=*/isPartial);
  report.releaseMisses();
  return changed.takeAll();
}
