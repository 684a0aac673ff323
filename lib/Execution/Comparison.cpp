//===- Comparison.cpp - Whether two runs agree ----------------------------===//

#include "scalpel/Execution/Comparison.h"

#include "scalpel/Support/Decision.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;

/// With enough digits to tell any two values of `type` apart.
static std::string formatNumber(Number value, const ElementType &type) {
  if (std::isnan(value))
    return "nan";
  int digits = !type.isReal() ? 20 : type.bits > 32 ? 17 : 9;
  return concatText(llvm::format("%.*Lg", digits, value));
}

static std::string formatIndex(size_t position, ArrayRef<int64_t> shape) {
  if (shape.empty())
    return "";
  auto format = [](int64_t index) { return std::to_string(index); };
  SmallVector<int64_t> index = delinearize(position, computeStrides(shape));
  return " at [" + llvm::join(llvm::map_range(index, format), ", ") + "]";
}

static Number getDistance(Number first, Number second) {
  if (first == second || (std::isnan(first) && std::isnan(second)))
    return 0;
  Number distance = std::abs(first - second);
  return std::isnan(distance) ? INFINITY : distance;
}

static Number getFiniteMagnitude(Number value) {
  return std::isfinite(value) ? std::abs(value) : 0;
}

static const Output *findOutput(ArrayRef<Output> outputs, size_t likelyPlace,
                                StringRef name) {
  if (likelyPlace < outputs.size() && outputs[likelyPlace].name == name)
    return &outputs[likelyPlace];
  const Output *found = llvm::find_if(
      outputs, [&](const Output &output) { return output.name == name; });
  return found == outputs.end() ? nullptr : found;
}

namespace {
/// Sums up the differences of one function, and remembers the worst.
class Comparer {
public:
  Comparer(const Run &before, const Tolerance &tolerance)
      : before(before), tolerance(tolerance) {
    for (ArrayRef<Output> outputs : before.samples) {
      for (const Output &output : outputs) {
        Number &largest = magnitudes[output.name];
        for (size_t at = 0, end = output.data.size(); at < end; ++at)
          largest = std::max(largest, getFiniteMagnitude(output.data.get(at)));
      }
    }
  }

  void compareSample(size_t index, ArrayRef<Output> after) {
    sample = index;
    ArrayRef<Output> olds = before.samples[index];
    for (auto [place, old] : llvm::enumerate(olds)) {
      const Output *current = findOutput(after, place, old.name);
      if (current && (old.written || current->written))
        compareOutput(old.name, old.data, current->data);
      else if (!current && old.written)
        recordMismatch(old.name + " is gone");
    }
    // A tensor argument may become a memref, which then serves as scratch
    // space.
    for (auto [place, current] : llvm::enumerate(after))
      if (current.written && current.kind != Output::Argument &&
          !findOutput(olds, place, current.name))
        recordMismatch(current.name + " is new");
  }

  Comparison finish() {
    Comparison result{Verdict::Same, "", before.location};
    result.largestError = largestError;
    result.relativeError = relativeError;
    if (worstExcess > 0) {
      result.verdict = Verdict::Different;
      result.message =
          concatText("@", before.function, " differs: ", worst, " (seed ",
                     before.seed, ", sample ", worstSample, ")");
    } else if (heldNumber.empty()) {
      result.verdict = Verdict::NothingToCompare;
      result.message = concatText("@", before.function,
                                  " returns, writes and prints nothing");
    } else if (std::optional<StringRef> name = findBlindOutput()) {
      result.verdict = Verdict::Inconclusive;
      result.message = concatText(
          "@", before.function, " cannot be checked on these inputs: its ",
          *name,
          " is all NaN before the rewrite; give inputs that suit it, such as "
          "\"uniform(0, 1)\" or a .npy file");
    }
    return result;
  }

private:
  /// An output that was NaN throughout. On one set of inputs, which the user
  /// chose, that may be the right answer, and other outputs make the check.
  std::optional<StringRef> findBlindOutput() const {
    auto held = llvm::make_second_range(heldNumber);
    if (before.samples.size() == 1 && llvm::is_contained(held, true))
      return std::nullopt;
    for (auto [name, hasNumber] : heldNumber)
      if (!hasNumber)
        return name;
    return std::nullopt;
  }

  void recordExcess(Number excess, function_ref<std::string()> describe) {
    if (excess <= worstExcess)
      return;
    worstExcess = excess;
    worstSample = sample;
    worst = describe();
  }

  void recordMismatch(const std::string &text) {
    largestError = relativeError = INFINITY;
    recordExcess(INFINITY, [&] { return text; });
  }

  void compareOutput(StringRef name, const Array &old, const Array &current) {
    if (old.getShape() != current.getShape())
      return recordMismatch(concatText(name, " had shape ",
                                       formatShape(old.getShape()), " and has ",
                                       formatShape(current.getShape())));
    if (old.size() == 0)
      return;
    bool &hasNumber = heldNumber[name];
    Number magnitude = magnitudes[name];
    Number rtol = old.getType().isReal() ? tolerance.rtol : 0;
    for (size_t at = 0, end = old.size(); at < end; ++at) {
      Number was = old.get(at), is = current.get(at);
      hasNumber |= !std::isnan(was);
      Number error = getDistance(was, is);
      if (error == 0)
        continue;
      largestError = std::max(largestError, error);
      relativeError = std::max(relativeError, error / magnitude);
      Number allowed =
          tolerance.atol +
          rtol * (tolerance.perElement ? getFiniteMagnitude(was) : magnitude);
      recordExcess(error - allowed, [&] {
        std::string text =
            concatText(name, formatIndex(at, old.getShape()), " was ",
                       formatNumber(was, old.getType()), " and is ",
                       formatNumber(is, current.getType()));
        if (allowed != 0 && std::isfinite(error))
          text += concatText(llvm::format(
              ", off by %.3Lg where %.3Lg is allowed", error, allowed));
        return text;
      });
    }
  }

  const Run &before;
  const Tolerance &tolerance;
  /// The largest finite magnitude of each output, over all samples.
  llvm::StringMap<Number> magnitudes;
  size_t sample = 0, worstSample = 0;
  Number largestError = 0, relativeError = 0, worstExcess = 0;
  std::string worst;
  /// For each output that had elements to compare, whether one was no NaN.
  llvm::MapVector<StringRef, bool> heldNumber;
};
} // namespace

Comparison scalpel::compare(const Run &before, const Run &after,
                            const Tolerance &tolerance) {
  if (std::optional<Fault> fault = findFault(before))
    return {Verdict::CouldNotRun, fault->message, fault->location, INFINITY,
            INFINITY};
  if (std::optional<Fault> fault = findFault(after))
    return {Verdict::CouldNotRun, "after the rewrite, " + fault->message,
            fault->location, INFINITY, INFINITY};
  Comparer comparer(before, tolerance);
  for (auto [index, outputs] : llvm::enumerate(after.samples))
    comparer.compareSample(index, outputs);
  return comparer.finish();
}

SmallVector<Comparison, 0> scalpel::compare(ArrayRef<Run> before,
                                            ArrayRef<Run> after,
                                            const Tolerance &tolerance) {
  SmallVector<Comparison, 0> comparisons;
  for (auto [old, current] : llvm::zip_equal(before, after))
    comparisons.push_back(compare(old, current, tolerance));
  return comparisons;
}

std::optional<Fault> scalpel::findFailure(ArrayRef<Comparison> comparisons) {
  bool checkedAny = false;
  for (const Comparison &comparison : comparisons) {
    if (comparison.verdict == Verdict::Same)
      checkedAny = true;
    else if (comparison.verdict != Verdict::NothingToCompare)
      return Fault{comparison.location, comparison.message};
  }
  if (checkedAny)
    return std::nullopt;
  return Fault{comparisons.front().location,
               "no function was checked: " + comparisons.front().message};
}

double scalpel::getLargestError(ArrayRef<Comparison> comparisons) {
  double largest = 0;
  for (const Comparison &comparison : comparisons)
    largest = std::max(largest, comparison.largestError);
  return largest;
}

bool scalpel::allPassed(ArrayRef<Comparison> comparisons) {
  return !comparisons.empty() && !findFailure(comparisons);
}
