//===- Options.h - The options that scalpel-opt adds ------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_OPTIONS_H
#define SCALPEL_TOOLS_SCALPELOPT_OPTIONS_H

#include "Pipeline.h"

#include "llvm/Support/CommandLine.h"

namespace mlir::scalpel::opt {

/// Registers the options while it lives.
class Options {
public:
  bool shouldListScripts() const { return listScripts; }

  /// What the parsed options ask for. Prints an error if they are at fault.
  FailureOr<Request> getRequest(ArrayRef<const char *> arguments,
                                const ScriptLibrary &library) const;

private:
  FailureOr<bool> doPassesComeFirst(ArrayRef<const char *> arguments) const;
  FailureOr<CheckOptions> getCheckOptions() const;
  NamedAttrList getRunAttributes(Builder builder) const;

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
  llvm::cl::list<std::string> at{
      "at", listed, ValueName("line[:col]|@function"),
      Description("Choose the scripts' targets; repeatable")};
  llvm::cl::opt<bool> explain{
      "explain", listed,
      Description("Say what was rewritten, and why the rest was not")};
  llvm::cl::opt<bool> diff{
      "diff", listed,
      Description("Print a unified diff instead of the module")};
  llvm::cl::opt<bool> check{
      "check", listed,
      Description("Run each public function before and after, and compare")};
  llvm::cl::opt<bool> time{
      "time", listed,
      Description("Give run times, allocations and copies, before and after")};

  llvm::cl::OptionCategory runCategory{
      "\nScalpel options for running the payload"};
  llvm::cl::cat forRuns{runCategory};

  llvm::cl::opt<double> rtol{
      "rtol", forRuns,
      Description("Allowed error, as a fraction of an output's largest value")};
  llvm::cl::opt<double> atol{"atol", forRuns,
                             Description("Allowed absolute error")};
  llvm::cl::list<std::string> inputs{
      "input", forRuns, ValueName("[@function:][N=]source"),
      Description("An argument: x.npy, a shape, a number, dense<...> or "
                  "uniform(a, b); repeatable")};
  llvm::cl::opt<uint64_t> seed{"seed", forRuns,
                               Description("The seed of the random inputs")};
  llvm::cl::opt<unsigned> samples{
      "samples", forRuns, llvm::cl::init(RunOptions().samples),
      Description("How many sets of random inputs to draw")};
  llvm::cl::opt<double> timeout{
      "timeout", forRuns, ValueName("seconds"),
      llvm::cl::init(RunOptions().timeoutSeconds),
      Description("The limit for each pass and each call")};
  llvm::cl::opt<std::string> lowering{
      "lowering", forRuns, ValueName("pipeline"),
      Description("The passes that lower the payload to the LLVM dialect")};
  llvm::cl::list<std::string> sharedLibraries{
      "shared-libs", forRuns, ValueName("path"), llvm::cl::CommaSeparated,
      Description("Libraries that define the payload's external functions")};
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_OPTIONS_H
