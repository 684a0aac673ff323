//===- Check.cpp - What --check and --time do -----------------------------===//

#include "Check.h"

#include "scalpel/Execution/Errors.h"
#include "scalpel/Execution/SymbolGraph.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Locale.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;
using namespace std::chrono_literals;

static constexpr StringLiteral kClearLine = "\r\033[K";

void ProgressLine::update(StringRef activity) {
  auto elapsed = std::chrono::steady_clock::now() - start;
  if (elapsed < 1s || !llvm::errs().is_displayed())
    return;
  // A line that wraps could not be cleared.
  llvm::errs() << kClearLine << "[" << elapsed / 1s << " s] "
               << activity.take_front(64);
  shown = true;
}

void ProgressLine::clear() {
  if (std::exchange(shown, false))
    llvm::errs() << kClearLine;
}

/// The function definitions that no public `func.func` leads to.
static SmallVector<FunctionOpInterface> collectUnreached(Operation *payload) {
  DenseSet<Operation *> reached;
  SmallVector<FunctionOpInterface> unreached;
  payload->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto module = dyn_cast<ModuleOp>(op)) {
      SmallVector<func::FuncOp> roots(module.getOps<func::FuncOp>());
      llvm::erase_if(roots, [](func::FuncOp root) { return !root.isPublic(); });
      SymbolTable symbols(module);
      reached.insert_range(SymbolGraph(symbols).collectReachable(roots));
      return WalkResult::advance();
    }
    if (reached.contains(op))
      return WalkResult::skip();
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function && !function.isExternal())
      unreached.push_back(function);
    return function ? WalkResult::skip() : WalkResult::advance();
  });
  return unreached;
}

llvm::Error Check::runBefore(Operation *payload) {
  options.run.progress = [this](StringRef text) { progress.update(text); };
  SmallVector<func::FuncOp> functions = collectFunctions(payload);
  if (functions.empty())
    return makeError(
        "there is no function to run: none is a public func.func with a body");
  llvm::Expected<Experiment> created =
      Experiment::create(payload, functions, options.run);
  if (!created)
    return created.takeError();
  experiment = std::move(*created);
  before = observe(payload);
  if (options.compare)
    for (Operation *function : collectUnreached(payload))
      unreached.try_emplace(function, function);
  return llvm::Error::success();
}

void Check::runAfter(Operation *payload) {
  if (!experiment)
    return;
  after = observe(payload);
  if (unreached.empty())
    return;
  for (FunctionOpInterface function : collectUnreached(payload)) {
    auto was = unreached.find(function);
    if (was != unreached.end() && was->second != OperationFingerPrint(function))
      emitWarning(function.getLoc())
          << "@" << function.getName()
          << " changed and is not checked: no public func.func calls it";
  }
}

/// A user who expected rounding learns what to allow.
static void emitFailure(const Comparison &comparison,
                        const Tolerance &tolerance) {
  InFlightDiagnostic error = emitError(comparison.location, comparison.message);
  if (comparison.verdict == Verdict::Different && tolerance.rtol == 0 &&
      tolerance.atol == 0 && std::isfinite(comparison.relativeError))
    error.attachNote() << concatText(
        "without --rtol or --atol the check is exact; the error is ",
        llvm::format("%.2g", comparison.relativeError),
        " of the largest value");
}

Check::Observation Check::observe(Operation *payload) {
  Observation observation;
  if (options.compare)
    observation.outputs = experiment->run(payload);
  experiment->giveUpOnFaults(observation.outputs);
  if (options.time)
    observation.times = experiment->time(payload);
  if (!options.compare)
    experiment->giveUpOnFaults(observation.times);
  progress.clear();
  return observation;
}

using Row = SmallVector<std::string>;

static void printTable(ArrayRef<Row> rows, raw_ostream &os) {
  auto getWidth = [](StringRef text) {
    return std::max(llvm::sys::locale::columnWidth(text), 0);
  };
  SmallVector<int> widths(rows.front().size());
  for (const Row &row : rows)
    for (auto [width, cell] : llvm::zip_equal(widths, row))
      width = std::max(width, getWidth(cell));
  for (const Row &row : rows) {
    for (auto [width, cell] : llvm::zip(widths, llvm::drop_end(row)))
      (os << cell).indent(width - getWidth(cell) + 2);
    os << row.back() << "\n";
  }
}

static Row describe(const Comparison &comparison) {
  std::string error = concatText(llvm::format("%.3g", comparison.largestError));
  switch (comparison.verdict) {
  case Verdict::Same:
    return {error, comparison.largestError == 0 ? "same" : "within tolerance"};
  case Verdict::Different:
    return {error, "DIFFERENT"};
  case Verdict::CouldNotRun:
    return {"-", "COULD NOT RUN"};
  case Verdict::NothingToCompare:
    return {"-", "nothing to compare"};
  case Verdict::Inconclusive:
    return {"-", "INCONCLUSIVE"};
  }
  llvm_unreachable("unknown verdict");
}

static Row describe(const Run &before, const Run &after) {
  if (before.fault || after.fault)
    return {"-", "-", "-"};
  const Timing &was = before.timing, &is = after.timing;
  return {
      concatText(formatSeconds(was.median), " -> ", formatSeconds(is.median)),
      concatText(was.allocations, " -> ", is.allocations),
      concatText(was.copies, " -> ", is.copies)};
}

SmallVector<Comparison, 0> Check::compareAll() const {
  return compare(before.outputs, after.outputs, options.tolerance);
}

LogicalResult Check::reportOnPasses() const {
  LogicalResult result = success();
  for (Comparison &comparison : compareAll()) {
    if (comparison.verdict == Verdict::Different) {
      comparison.message.insert(0, "after the passes, ");
      emitFailure(comparison, options.tolerance);
      result = failure();
    } else if (comparison.verdict == Verdict::CouldNotRun ||
               comparison.verdict == Verdict::Inconclusive) {
      warnOfPasses(comparison.location, comparison.message);
    }
  }
  return result;
}

void Check::warnOfPasses(Location location, StringRef reason) {
  emitWarning(location, "--check does not cover the passes: ") << reason;
}

LogicalResult Check::report(raw_ostream &os) const {
  SmallVector<Row> rows = {{"function"}};
  for (const Run &run : options.compare ? before.outputs : before.times)
    rows.push_back({"@" + run.function});

  SmallVector<Comparison, 0> comparisons = compareAll();
  if (options.compare)
    rows.front().append({"largest error", "verdict"});
  for (auto [row, comparison] : llvm::zip(llvm::drop_begin(rows), comparisons))
    row.append(describe(comparison));

  if (options.time)
    rows.front().append({"run time", "allocations", "copies"});
  for (auto [row, was, is] :
       llvm::zip(llvm::drop_begin(rows), before.times, after.times))
    row.append(describe(was, is));
  printTable(rows, os);

  if (options.compare && !allPassed(comparisons)) {
    for (const Comparison &comparison : comparisons)
      if (comparison.verdict != Verdict::Same)
        emitFailure(comparison, options.tolerance);
    return failure();
  }

  LogicalResult result = success();
  for (auto [was, is] : llvm::zip_equal(before.times, after.times))
    if (const std::optional<Fault> &fault = was.fault ? was.fault : is.fault)
      result = emitError(fault->location)
               << "@" << was.function << " could not be timed "
               << (was.fault ? "before" : "after")
               << " the rewrite: " << fault->message;
  return result;
}
