//===- Experiment.h - Running functions on fixed inputs ---------*- C++ -*-===//
//
//   auto functions = collectFunctions({module});
//   auto experiment = Experiment::create(module, functions, {});
//   SmallVector<Run, 0> before = experiment->run(module);
//   ... rewrite the module ...
//   SmallVector<Run, 0> after = experiment->run(module);
//   Comparison first = compare(before[0], after[0], Tolerance());
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_EXECUTION_EXPERIMENT_H
#define SCALPEL_EXECUTION_EXPERIMENT_H

#include "scalpel/Execution/Array.h"
#include "scalpel/Execution/RunOptions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir::scalpel {

/// Why a function could not be run, and the op or function at fault.
struct Fault {
  Location location;
  std::string message;
};

/// Something that a call left behind.
struct Output {
  enum Kind { Result, Argument, Global, Printed };

  Kind kind;
  /// Such as "result 0" or "argument 2".
  std::string name;
  Array data;
  /// False for a memref that the call left as it was.
  bool written;
};

struct Timing {
  /// Seconds for one call.
  double median, firstQuartile, thirdQuartile;
  uint64_t calls;
  /// The ops that bufferization left, in the function and in its callees.
  unsigned allocations, copies;
};

/// What became of one function.
struct Run {
  /// The function's name, without `@`.
  std::string function;
  Location location;
  uint64_t seed;
  std::optional<Fault> fault = std::nullopt;
  /// From `Experiment::run`: the outputs for each set of inputs.
  std::vector<std::vector<Output>> samples = {};
  /// From `Experiment::time`, unless there is a fault.
  Timing timing = {};
};

/// The first fault of `runs`, as a sentence that names its function.
std::optional<Fault> findFault(ArrayRef<Run> runs);

/// The functions that `targets` stand for: a function definition is itself, and
/// any other op is the public function definitions inside it.
SmallVector<func::FuncOp> collectFunctions(ArrayRef<Operation *> targets);

/// `functions`, without the private ones that the public ones call. Those run
/// on what their callers pass, which may be all that they are right for.
SmallVector<func::FuncOp> dropCallees(ArrayRef<func::FuncOp> functions);

/// Functions, known by name, and the inputs drawn for them. It runs them as
/// they are at the time, in a child process, converting the inputs to their
/// signatures. No other thread may be using MLIR meanwhile.
class Experiment {
public:
  /// Changes the child process's copy of a module before it is lowered. The
  /// copy has its own context, and holds only what the functions refer to.
  using Edit = function_ref<llvm::Error(ModuleOp)>;

  /// `functions` are inside `root`, or are in no module and borrow the symbols
  /// of the one in `root` that they were cloned from. Fails if there is no
  /// function, or if an input is for no argument. Other trouble with inputs is
  /// the fault of that function's runs.
  static llvm::Expected<Experiment>
  create(Operation *root, ArrayRef<func::FuncOp> functions, RunOptions options);

  /// Calls each function on each of its samples. The runs are in the order of
  /// the functions.
  SmallVector<Run, 0> run(Operation *root, Edit edit = nullptr) const;

  /// Times each function, optimized, on its first sample.
  SmallVector<Run, 0> time(Operation *root) const;

  /// Lets later runs of each function that has a fault in `runs` repeat that
  /// fault, rather than wait for it again.
  void giveUpOnFaults(ArrayRef<Run> runs);

  /// Moves every second sample to a new experiment. Fails if a function takes
  /// arguments and has only one sample.
  llvm::Expected<Experiment> splitOffHalf();

private:
  struct Subject {
    std::string name;
    Location location;
    /// The place of the function's module among the modules of the root.
    size_t module;
    /// Set if the function is in no module.
    func::FuncOp detached;
    std::optional<Fault> fault;
    std::vector<std::vector<Array>> samples;
    /// Whether the function, as it first was, is right for any layout that its
    /// argument types allow. Then a rewrite has to be too.
    bool takesAnyLayout = true;
    /// Whether it did little work at first. Deciding this once gives all its
    /// runs one code generator, and so the same rounding under `fastmath`.
    bool isLight = true;
  };

  SmallVector<Run, 0> execute(Operation *root, bool timed, Edit edit) const;

  std::vector<Subject> subjects;
  RunOptions options;
};

/// Such as "12.3 us".
std::string formatSeconds(double seconds);

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_EXPERIMENT_H
