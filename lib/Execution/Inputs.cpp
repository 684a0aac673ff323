//===- Inputs.cpp - The data that a function is called with ---------------===//

#include "Inputs.h"

#include "scalpel/Execution/Errors.h"

#include <cmath>
#include <random>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

static Interval getDefaultInterval(BlockArgument argument,
                                   const ElementType &type,
                                   SafeIntegers &safeIntegers) {
  if (type.kind == ElementType::Float)
    return {-1, 1};
  Array ends(type, {2});
  ends.set(0, -INFINITY);
  ends.set(1, INFINITY);
  if (type.isReal())
    return {ends.get(0), ends.get(1)};
  Interval safe = safeIntegers.find(argument);
  return {std::max(safe.low, ends.get(0)),
          std::min(safe.high, ends.get(1) + 1)};
}

static Array draw(const ElementType &type, const Source &source,
                  std::seed_seq seed) {
  // The standard fixes this engine's numbers, but not those of a distribution.
  std::mt19937_64 engine(seed);
  auto [low, high] = *source.interval;
  Array array(type, source.shape);
  for (size_t position = 0, end = array.size(); position < end; ++position) {
    Number value = low + (high - low) * (engine() * 0x1p-64L);
    array.set(position, type.isReal() ? value : std::floor(value));
    if (array.get(position) >= high)
      array.set(position, low);
  }
  return array;
}

/// A flag that chance left the same in each of a few samples would hide a whole
/// branch, so the second sample negates the first.
static bool drawsBothTruths(const ElementType &type, const Source &source) {
  return type.bits == 1 && source.interval->low < 1 &&
         source.interval->high > 1;
}

static Array negate(Array flags) {
  for (size_t position = 0; position < flags.size(); ++position)
    flags.set(position, 1 - flags.get(position));
  return flags;
}

Number execution::countRoom(const ElementType &type, ArrayRef<int64_t> shape) {
  return Number(countBytes(type, shape).value_or(INT64_MAX)) + sizeof(Array);
}

llvm::Error execution::checkRoom(Number bytes, const RunOptions &options) {
  Number room = Number(options.memoryLimitMegabytes) * (1 << 20) / 2;
  if (bytes <= std::min<Number>(room, INT64_MAX))
    return llvm::Error::success();
  return makeError("its inputs take over half of the memory limit of ",
                   options.memoryLimitMegabytes, " MB");
}

/// As many samples as files hold, or else as the options ask for.
static llvm::Expected<size_t> countSamples(ArrayRef<Source> sources,
                                           const RunOptions &options) {
  const Source *several = nullptr;
  for (const Source &source : sources) {
    if (source.given.size() <= 1)
      continue;
    if (several && several->given.size() != source.given.size())
      return makeError("argument ", several - sources.begin(), " has ",
                       several->given.size(), " samples, but argument ",
                       &source - sources.begin(), " has ", source.given.size());
    several = &source;
  }
  if (several)
    return several->given.size();
  auto isRandom = [](const Source &source) { return source.given.empty(); };
  return llvm::any_of(sources, isRandom) ? options.samples : 1;
}

llvm::Expected<std::vector<std::vector<Array>>>
execution::makeSamples(func::FuncOp function, const RunOptions &options,
                       SafeIntegers &safeIntegers) {
  llvm::Expected<Signature> signature = Signature::get(function);
  if (!signature)
    return signature.takeError();
  std::vector<Source> sources;
  Number bytes = sizeof(Array);
  for (auto [position, port] : llvm::enumerate(signature->arguments)) {
    if (port.hasStaticShape())
      if (llvm::Error error =
              checkRoom(countRoom(port.element, port.getShape()), options))
        return error;
    if (llvm::Error error = findSource(function, position, port, options)
                                .moveInto(sources.emplace_back()))
      return error;
    Source &source = sources.back();
    if (!source.given.empty())
      source.shape.assign(source.given.front().getShape());
    else if (!source.interval)
      source.interval = getDefaultInterval(function.getArgument(position),
                                           port.element, safeIntegers);
    bytes += countRoom(port.element, source.shape);
  }
  llvm::Expected<size_t> count = countSamples(sources, options);
  if (!count)
    return count.takeError();
  if (llvm::Error error = checkRoom(bytes * *count, options))
    return error;

  std::vector<std::vector<Array>> samples(*count);
  for (auto [index, sample] : llvm::enumerate(samples)) {
    for (auto [position, source] : llvm::enumerate(sources)) {
      const ElementType &type = signature->arguments[position].element;
      if (!source.given.empty())
        sample.push_back(source.given[index % source.given.size()]);
      else if (index == 1 && drawsBothTruths(type, source))
        sample.push_back(negate(samples.front()[position]));
      else
        sample.push_back(draw(
            type, source, {options.seed, options.seed >> 32, index, position}));
    }
  }
  return samples;
}
