//===- ToleranceSearch.cpp - Retyping as much as accuracy allows ----------===//

#include "scalpel/Precision/ToleranceSearch.h"

#include "Trials.h"
#include "scalpel/Execution/SymbolGraph.h"
#include "scalpel/Support/Erasure.h"
#include "scalpel/Support/OpList.h"

#include "llvm/Support/Format.h"

#include <limits>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::precision;

/// The ops to keep for `tolerance`, or all if nothing less will do.
static BitVector findKept(Trials &trials, const Reference &reference,
                          const Tolerance &tolerance) {
  BitVector kept;
  for (Operation *op : trials.getCandidates())
    kept.push_back(op->hasAttr(kKeptAttrName));
  auto withFirst = [&](size_t count) { return BitVector(kept).set(0, count); };
  auto passesWithFirst = [&](size_t count) {
    return !trials.run(withFirst(count), reference, tolerance).failure;
  };
  if (passesWithFirst(0))
    return kept;
  size_t enough = kept.size();
  if (!passesWithFirst(enough))
    return withFirst(enough);
  // Keeping the first `enough` passes, and keeping none of them does not. The
  // last of the shortest run that passes is needed, so keep it and go on with
  // those before it.
  bool triesNeighbour = false;
  while (enough != 0) {
    for (size_t tooFew = 0; tooFew + 1 < enough;) {
      size_t middle = std::exchange(triesNeighbour, false)
                          ? enough - 1
                          : tooFew + (enough - tooFew) / 2;
      (passesWithFirst(middle) ? enough : tooFew) = middle;
    }
    kept.set(--enough);
    // The ops that are needed often stand together.
    triesNeighbour = true;
    if (enough != 0 && passesWithFirst(0))
      break;
  }
  return kept;
}

/// The ops to keep, and how they fare on `unseen`.
static std::pair<BitVector, Trial> findConfirmed(Trials &trials,
                                                 const Reference &guide,
                                                 const Reference &unseen,
                                                 const Tolerance &tolerance) {
  // A search ends at the edge of the tolerance, where other inputs may cross
  // it. Then it is repeated with a margin.
  BitVector kept;
  Trial trial;
  for (double margin : {1.0, 0.7, 0.4, 0.0}) {
    kept = findKept(trials, guide,
                    {tolerance.rtol * margin, tolerance.atol * margin,
                     tolerance.perElement});
    trial = trials.run(kept, unseen, tolerance);
    if (kept.all() && !trial.failure)
      trial.failure = trials.run(kept, guide, tolerance).failure;
    if (!trial.failure || kept.all())
      break;
  }
  return {kept, trial};
}

/// An op's share is what retyping it as well adds to the error, over the sum of
/// that for all kept ops and the error that remains.
static void explainKept(Trials &trials, Type from, const BitVector &kept,
                        const Reference &reference, Report &report) {
  // A trial then fails only if its error is no number.
  Tolerance anyError = {0, std::numeric_limits<double>::max()};
  double remaining = trials.run(kept, reference, anyError).largestError;
  double total = remaining;
  SmallVector<std::pair<Operation *, Trial>, 0> outcomes;
  for (size_t index : kept.set_bits()) {
    Trial trial = trials.run(BitVector(kept).reset(index), reference, anyError);
    if (!trial.failure)
      total += std::max(trial.largestError - remaining, 0.0);
    outcomes.emplace_back(trials.getCandidates()[index], trial);
  }
  for (auto &[op, trial] : outcomes) {
    double error = trial.largestError;
    double share = error <= remaining ? 0 : (error - remaining) / total;
    std::string reason =
        trial.failure ? "with it retyped, " + trial.failure->message
                      : concatText(llvm::format(
                            "it has %.0f%% of the error, which retyping it "
                            "would take from %.3g to %.3g",
                            100 * share, remaining, error));
    report.missed(op->getLoc(),
                  Refusal("'", op->getName(), "' stays ", from, ": ", reason));
  }
}

/// Retypes `functions`, and marks and returns what is left of `options.except`.
static PrecisionResult retypeAndMark(RewriterBase &rewriter,
                                     ArrayRef<func::FuncOp> functions,
                                     const RetypeOptions &options,
                                     Report &report) {
  OpList survivors;
  for (Operation *op : options.except)
    survivors.insert(op);
  ErasureGuard guard(rewriter, {&survivors});
  RetypeResult result = retypeFunctionTensors(
      rewriter, llvm::to_vector_of<Operation *>(functions), options, report);
  if (result.failure)
    return {{}, Fault{result.failure->location, result.failure->reason.str()}};
  SmallVector<Operation *> ops = survivors.takeAll();
  for (Operation *op : ops)
    rewriter.modifyOpInPlace(op, [&] {
      op->setDiscardableAttr(kKeptAttrName, rewriter.getUnitAttr());
    });
  return {ops};
}

/// `targets`, without the callees that code outside the experiment calls too.
/// No trial would show what retyping those does to their other callers.
static SmallVector<func::FuncOp>
dropSharedCallees(ArrayRef<func::FuncOp> targets, Report &report) {
  auto module = dyn_cast_if_present<ModuleOp>(targets.front()->getParentOp());
  SmallVector<func::FuncOp> entries = dropCallees(targets);
  if (!module || entries.size() == targets.size())
    return entries;
  SymbolTable symbols(module);
  SymbolGraph graph(symbols);
  OpList measured(graph.collectReachable(entries));
  SmallVector<func::FuncOp> others;
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    if (!measured.contains(function))
      others.push_back(function);
  OpList shared(graph.collectReachable(others, entries));

  SmallVector<func::FuncOp> kept;
  for (func::FuncOp function : targets) {
    if (shared.contains(function))
      report.missed(function.getLoc(),
                    Refusal("a function that is no target calls @",
                            function.getName(), " too"));
    else
      kept.push_back(function);
  }
  return kept;
}

PrecisionResult
scalpel::retypeWithinTolerance(RewriterBase &rewriter, Operation *root,
                               ArrayRef<func::FuncOp> functions,
                               Experiment experiment, Type from, Type to,
                               const Tolerance &tolerance, Report &report) {
  Location location = functions.front()->getLoc();
  for (func::FuncOp function : functions)
    if (function->getParentOp() != functions.front()->getParentOp())
      return {{},
              Fault{function.getLoc(), "the functions must be in one module"}};
  llvm::Expected<Experiment> half = experiment.splitOffHalf();
  if (!half)
    return {{},
            Fault{location, llvm::toString(half.takeError()) +
                                ", and confirming the result takes another"}};
  Reference guide{std::move(experiment), {}}, unseen{std::move(*half), {}};
  for (Reference *reference : {&guide, &unseen}) {
    reference->runs = reference->experiment.run(root);
    // What fails against itself would fail every trial.
    if (std::optional<Fault> fault =
            judge(reference->runs, reference->runs, tolerance).failure)
      return {{}, fault};
  }

  SmallVector<func::FuncOp> retyped = dropSharedCallees(functions, report);
  RetypeOptions options;
  options.from = from;
  options.to = to;
  options.suggestsOptions = false;
  Trials trials(root, retyped, options);
  auto [kept, confirmation] = findConfirmed(trials, guide, unseen, tolerance);
  if (std::optional<Fault> &failure = confirmation.failure) {
    failure->message.insert(
        0, kept.all()
               ? concatText("even with every op kept in ", from,
                            ", the signature cannot change to ", to, ": ")
               : "no result held on inputs that the search did not use: ");
    return {{}, failure};
  }
  report.analysis(location, "kept ", kept.count(), " of ", kept.size(),
                  " ops in ", from, " after ", trials.getCount(),
                  " trials; the largest error on unseen inputs is ",
                  llvm::format("%.3g", confirmation.largestError));
  if (report.isEnabled() && kept.any())
    explainKept(trials, from, kept, guide, report);
  options.scope = root;
  for (size_t index : kept.set_bits())
    options.except.push_back(trials.getCandidates()[index]);
  return retypeAndMark(rewriter, retyped, options, report);
}
