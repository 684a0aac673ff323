//===- Options.cpp - The options that scalpel-opt adds --------------------===//

#include "Options.h"

#include "Files.h"
#include "ScriptLibrary.h"

#include "mlir/IR/Builders.h"
#include "mlir/Pass/PassRegistry.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

static bool isPass(StringRef argument) {
  StringRef name = argument.ltrim('-').split('=').first;
  return argument.starts_with("-") &&
         (name == "pass-pipeline" || name == "p" || PassInfo::lookup(name) ||
          PassPipelineInfo::lookup(name));
}

/// `mlir-opt` gives all passes as one pipeline, which goes to one side of the
/// scripts.
FailureOr<bool>
Options::doPassesComeFirst(ArrayRef<const char *> arguments) const {
  if (scripts.empty())
    return false;
  bool before = llvm::any_of(
      arguments.take_front(scripts.getPosition(scripts.size() - 1)), isPass);
  bool after = llvm::any_of(arguments.drop_front(std::min<size_t>(
                                scripts.getPosition(0), arguments.size())),
                            isPass);
  if (before && after)
    return emitToolError(
        "passes must come all before or all after the --script options; to "
        "alternate, pipe one scalpel-opt into the next");
  return before;
}

FailureOr<CheckOptions> Options::getCheckOptions() const {
  for (const llvm::cl::opt<double> *option : {&rtol, &atol})
    if (!std::isfinite(*option) || *option < 0)
      return emitToolError("--" + option->ArgStr +
                           " must be a finite number, and not negative");
  if (!std::isfinite(timeout) || timeout <= 0)
    return emitToolError("--timeout must be a positive number of seconds");
  if (samples == 0)
    return emitToolError("--samples must be at least 1");

  CheckOptions options;
  options.compare = check;
  options.time = time;
  options.tolerance = {rtol, atol};
  for (auto [position, input] : llvm::enumerate(inputs))
    options.run.inputs.push_back(InputSpec::parse(input, position));
  options.run.seed = seed;
  options.run.samples = samples;
  options.run.timeoutSeconds = timeout;
  options.run.pipeline = lowering;
  llvm::append_range(options.run.sharedLibraries, sharedLibraries);
  return options;
}

NamedAttrList Options::getRunAttributes(Builder builder) const {
  auto getStrings = [&](ArrayRef<std::string> strings) {
    return builder.getStrArrayAttr(llvm::to_vector_of<StringRef>(strings));
  };
  NamedAttrList attributes;
  // Either one replaces the script's whole tolerance, as it does for --check.
  if (rtol.getNumOccurrences() || atol.getNumOccurrences()) {
    attributes.set("rtol", builder.getF64FloatAttr(rtol));
    attributes.set("atol", builder.getF64FloatAttr(atol));
  }
  if (!inputs.empty())
    attributes.set("inputs", getStrings(inputs));
  if (seed.getNumOccurrences())
    attributes.set("seed", builder.getI64IntegerAttr(seed));
  if (samples.getNumOccurrences())
    attributes.set("samples", builder.getI64IntegerAttr(samples));
  if (timeout.getNumOccurrences())
    attributes.set("timeout", builder.getF64FloatAttr(timeout));
  if (!lowering.empty())
    attributes.set("pipeline", builder.getStringAttr(lowering));
  if (!sharedLibraries.empty())
    attributes.set("shared_libs", getStrings(sharedLibraries));
  return attributes;
}

FailureOr<Request> Options::getRequest(ArrayRef<const char *> arguments,
                                       const ScriptLibrary &library) const {
  Request request;
  for (StringRef script : scripts) {
    FailureOr<std::string> path = library.resolve(script);
    if (failed(path) || !request.scripts.emplace_back(readFile(*path)))
      return failure();
  }
  if (!at.empty() && scripts.empty())
    return emitToolError("--at chooses the targets of a --script; give one");
  for (StringRef text : at) {
    FailureOr<Selector> selector = Selector::parse(text);
    if (failed(selector))
      return failure();
    request.selection.add(*selector);
  }

  FailureOr<bool> passesComeFirst = doPassesComeFirst(arguments);
  FailureOr<CheckOptions> checkOptions = getCheckOptions();
  if (failed(passesComeFirst) || failed(checkOptions))
    return failure();
  request.passesComeFirst = *passesComeFirst;
  request.explain = explain;
  request.diff = diff;
  request.check = std::move(*checkOptions);
  request.getRunAttributes = [this](Builder builder) {
    return getRunAttributes(builder);
  };
  return request;
}
