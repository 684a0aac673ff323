//===- Options.cpp - The options that scalpel-opt adds --------------------===//

#include "Options.h"

#include "Files.h"
#include "ScriptLibrary.h"

#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::scalpel;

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

FailureOr<Experiment>
Options::getExperiment(ArrayRef<const char *> arguments,
                       const ScriptLibrary &library) const {
  Experiment experiment;
  for (StringRef script : scripts) {
    FailureOr<std::string> path = library.resolve(script);
    if (failed(path) || !experiment.scripts.emplace_back(readFile(*path)))
      return failure();
  }
  FailureOr<bool> passesComeFirst = doPassesComeFirst(arguments);
  if (failed(passesComeFirst))
    return failure();
  experiment.passesComeFirst = *passesComeFirst;
  experiment.explain = explain;
  experiment.diff = diff;
  return experiment;
}
