//===- Options.h - The options that scalpel-opt adds ------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_OPTIONS_H
#define SCALPEL_TOOLS_SCALPELOPT_OPTIONS_H

#include "Experiment.h"

#include "llvm/Support/CommandLine.h"

namespace mlir::scalpel {

/// Registers the options while it lives.
class Options {
public:
  bool shouldListScripts() const { return listScripts; }

  /// What the parsed options ask for. Prints an error if they are at fault.
  FailureOr<Experiment> getExperiment(ArrayRef<const char *> arguments,
                                      const ScriptLibrary &library) const;

private:
  FailureOr<bool> doPassesComeFirst(ArrayRef<const char *> arguments) const;

  using Description = llvm::cl::desc;
  using ValueName = llvm::cl::value_desc;

  // `--help` sorts the categories by name, and a line break sorts first.
  llvm::cl::OptionCategory category{"\nScalpel options"};
  llvm::cl::cat listed{category};

  llvm::cl::list<std::string> scripts{
      "script", listed, ValueName("name|path"),
      Description("Run a shipped script or a script file; repeatable")};
  llvm::cl::opt<bool> listScripts{"list-scripts", listed,
                                  Description("Describe the shipped scripts")};
  llvm::cl::opt<bool> explain{
      "explain", listed,
      Description("Say what was rewritten, and why the rest was not")};
  llvm::cl::opt<bool> diff{
      "diff", listed,
      Description("Print a unified diff instead of the module")};
};

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPELOPT_OPTIONS_H
