//===- ToleranceSearch.cpp - Retyping as much as accuracy allows ----------===//
//
// Each trial retypes the child process's copy, so the payload changes once, at
// the end, and trials leave no weights behind in its context.
//
//===----------------------------------------------------------------------===//

#include "scalpel/Precision/ToleranceSearch.h"

#include "scalpel/Execution/Errors.h"
#include "scalpel/Retype/Retype.h"
#include "scalpel/Support/Sites.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Format.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using llvm::BitVector;

/// The ops that may be kept, in an order that a copy of `function` shares. A
/// loop or branch stands for the ops inside it. Constants and initial values
/// follow their users.
static SmallVector<Operation *> collectCandidates(func::FuncOp function,
                                                  Type from) {
  auto holdsFrom = [&](Type type) {
    return !isa<BaseMemRefType>(type) && getElementTypeOrSelf(type) == from;
  };
  SmallVector<Operation *> candidates;
  function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<RegionBranchOpInterface>(op))
      return WalkResult::advance();
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !op->hasTrait<OpTrait::IsTerminator>() &&
        !isa<tensor::EmptyOp, linalg::FillOp, ShapedDimOpInterface>(op) &&
        (llvm::any_of(op->getResultTypes(), holdsFrom) ||
         llvm::any_of(op->getOperandTypes(), holdsFrom)))
      candidates.push_back(op);
    return WalkResult::skip();
  });
  return candidates;
}

namespace {
/// Samples, and what the functions gave for them before any change.
struct Reference {
  Experiment experiment;
  SmallVector<Run, 0> runs;
};

struct Trial {
  std::optional<Fault> failure;
  double largestError;
};

/// A set of kept ops is a bit for each candidate.
class Search {
public:
  Search(Operation *root, ArrayRef<func::FuncOp> functions, Type from, Type to)
      : root(root), functions(functions), from(from), to(to) {
    for (func::FuncOp function : functions) {
      firstCandidates.push_back(candidates.size());
      candidates.append(collectCandidates(function, from));
    }
    for (Operation *op : candidates)
      marked.push_back(op->hasAttr(kKeptAttrName));
  }

  /// The ops to keep, and how they fare on `unseen`.
  std::pair<BitVector, Trial> findConfirmed(const Reference &guide,
                                            const Reference &unseen,
                                            const Tolerance &tolerance);

  void explainKept(const BitVector &kept, const Reference &reference,
                   Report &report);

  PrecisionResult apply(RewriterBase &rewriter, const BitVector &kept,
                        Report &report) const;

  unsigned trials = 0;

private:
  llvm::Error retypeCopy(ModuleOp copy, const BitVector &kept) const;
  Trial tryKeeping(const BitVector &kept, const Reference &reference,
                   const Tolerance &tolerance);
  /// The ops to keep for `tolerance`, or all if nothing less will do.
  BitVector findKept(const Reference &reference, const Tolerance &tolerance);

  Operation *root;
  ArrayRef<func::FuncOp> functions;
  Type from, to;
  SmallVector<Operation *> candidates;
  /// Where the candidates of each function start.
  SmallVector<size_t> firstCandidates;
  /// The candidates that an earlier search kept.
  BitVector marked;
};
} // namespace

llvm::Error Search::retypeCopy(ModuleOp copy, const BitVector &kept) const {
  MLIRContext *context = copy.getContext();
  loadRetypeDialects(context);
  RetypeOptions options;
  options.suggestsOptions = false;
  options.from = parseType(concatText(from), context);
  options.to = parseType(concatText(to), context);
  SymbolTable symbols(copy);
  SmallVector<Operation *> twins;
  for (auto [function, first] : llvm::zip_equal(functions, firstCandidates)) {
    auto twin = symbols.lookup<func::FuncOp>(func::FuncOp(function).getName());
    if (!twin)
      continue;
    twins.push_back(twin);
    for (auto [index, op] :
         llvm::enumerate(collectCandidates(twin, options.from)))
      if (kept[first + index])
        options.except.push_back(op);
  }
  IRRewriter rewriter(context);
  Report silent(context, "");
  RetypeResult result = retypeFunctionTensors(rewriter, twins, options, silent);
  if (!result.failure)
    return llvm::Error::success();
  emitError(result.failure->location, result.failure->reason.str());
  return makeError("it cannot be retyped");
}

static Trial judge(ArrayRef<Run> before, ArrayRef<Run> after,
                   const Tolerance &tolerance) {
  SmallVector<Comparison> comparisons;
  for (auto [old, current] : llvm::zip_equal(before, after))
    comparisons.push_back(compare(old, current, tolerance));
  return {findFailure(comparisons), getLargestError(comparisons)};
}

Trial Search::tryKeeping(const BitVector &kept, const Reference &reference,
                         const Tolerance &tolerance) {
  ++trials;
  SmallVector<Run, 0> runs = reference.experiment.run(
      root, [&](ModuleOp copy) { return retypeCopy(copy, kept); });
  return judge(reference.runs, runs, tolerance);
}

BitVector Search::findKept(const Reference &reference,
                           const Tolerance &tolerance) {
  BitVector kept = marked;
  auto withFirst = [&](size_t count) { return BitVector(kept).set(0, count); };
  auto passesWithFirst = [&](size_t count) {
    return !tryKeeping(withFirst(count), reference, tolerance).failure;
  };
  if (passesWithFirst(0))
    return kept;
  size_t enough = candidates.size();
  if (!passesWithFirst(enough))
    return withFirst(enough);
  // Keeping the first `enough` passes, and keeping none of them does not. The
  // last of the shortest run that passes is needed, so keep it and go on with
  // those before it.
  while (enough != 0) {
    for (size_t tooFew = 0; tooFew + 1 < enough;) {
      size_t middle = tooFew + (enough - tooFew) / 2;
      (passesWithFirst(middle) ? enough : tooFew) = middle;
    }
    kept.set(--enough);
    if (enough != 0 && passesWithFirst(0))
      break;
  }
  return kept;
}

std::pair<BitVector, Trial> Search::findConfirmed(const Reference &guide,
                                                  const Reference &unseen,
                                                  const Tolerance &tolerance) {
  // A search ends at the edge of the tolerance, where other inputs may cross
  // it. Then it is repeated with a margin.
  BitVector kept;
  Trial trial;
  for (double margin : {1.0, 0.7, 0.4, 0.0}) {
    kept = findKept(guide, {tolerance.rtol * margin, tolerance.atol * margin,
                            tolerance.perElement});
    trial = tryKeeping(kept, unseen, tolerance);
    if (kept.all() && !trial.failure)
      trial.failure = tryKeeping(kept, guide, tolerance).failure;
    if (!trial.failure || kept.all())
      break;
  }
  return {kept, trial};
}

/// An op's share is what retyping it as well adds to the error, over the sum of
/// that for all kept ops and the error that remains.
void Search::explainKept(const BitVector &kept, const Reference &reference,
                         Report &report) {
  auto measure = [&](const BitVector &ops) {
    return tryKeeping(ops, reference, Tolerance()).largestError;
  };
  double remaining = measure(kept), total = remaining;
  SmallVector<std::pair<Operation *, double>> errors;
  size_t unbounded = 0;
  for (size_t index : kept.set_bits()) {
    double error = measure(BitVector(kept).reset(index));
    errors.emplace_back(candidates[index], error);
    total += std::max(error - remaining, 0.0);
    unbounded += std::isinf(error);
  }
  for (auto [op, error] : errors) {
    double share = std::isinf(error)    ? 1.0 / unbounded
                   : error <= remaining ? 0
                                        : (error - remaining) / total;
    report.missed(
        op->getLoc(),
        Refusal("'", op->getName(), "' stays ", from,
                llvm::format(": it has %.0f%% of the error, which retyping it "
                             "would take from %.3g to %.3g",
                             100 * share, remaining, error)));
  }
}

PrecisionResult Search::apply(RewriterBase &rewriter, const BitVector &kept,
                              Report &report) const {
  RetypeOptions options;
  options.suggestsOptions = false;
  options.from = from;
  options.to = to;
  OpList survivors;
  for (size_t index : kept.set_bits()) {
    options.except.push_back(candidates[index]);
    survivors.insert(candidates[index]);
  }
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
  SetVector<Operation *> measured = collectReachable(entries, symbols);
  SmallVector<func::FuncOp> others;
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    if (!measured.contains(function))
      others.push_back(function);
  SetVector<Operation *> shared = collectReachable(others, symbols, entries);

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
  Search search(root, retyped, from, to);
  auto [kept, confirmation] = search.findConfirmed(guide, unseen, tolerance);
  if (std::optional<Fault> &failure = confirmation.failure) {
    failure->message.insert(
        0, kept.all()
               ? concatText("even with every op kept in ", from,
                            ", the signature cannot change to ", to, ": ")
               : "no result held on inputs that the search did not use: ");
    return {{}, failure};
  }
  report.analysis(location, "kept ", kept.count(), " of ", kept.size(),
                  " ops in ", from, " after ", search.trials,
                  " trials; the largest error on unseen inputs is ",
                  llvm::format("%.3g", confirmation.largestError));
  if (report.isEnabled() && kept.any())
    search.explainKept(kept, guide, report);
  return search.apply(rewriter, kept, report);
}
