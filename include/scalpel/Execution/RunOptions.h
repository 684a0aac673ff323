//===- RunOptions.h - How to run a function, and on what --------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_RUNOPTIONS_H
#define SCALPEL_EXECUTION_RUNOPTIONS_H

#include "mlir/IR/Attributes.h"

#include <functional>
#include <string>

namespace mlir::scalpel {

/// Where the data of one argument comes from.
struct InputSpec {
  /// Splits `[@function:][position=]source`. Without a position, the input is
  /// for argument `defaultPosition`: pass its place in the user's list. The
  /// source is checked later, against the argument's type.
  static InputSpec parse(StringRef text, unsigned defaultPosition);

  /// Empty for every function that has an argument at `position`.
  std::string function;
  unsigned position = 0;
  /// `data.npy`, a shape (`4x16`), a number, `dense<...>`, `random`, or
  /// `uniform(0, 10)` with an optional shape before it.
  std::string source;
  /// A number or elements attribute. It stands in for `source`.
  Attribute value;
};

struct RunOptions {
  /// Arguments that have none get random data.
  SmallVector<InputSpec, 0> inputs;
  uint64_t seed = 0;
  /// How many sets of random inputs to draw, unless files hold several.
  unsigned samples = 3;
  /// Passes that lower the module to the LLVM dialect, in place of the default.
  std::string pipeline;
  /// Libraries that define external functions, besides MLIR's runner utilities.
  SmallVector<std::string, 0> sharedLibraries;
  /// The limit for each pass, for compilation and for each call.
  double timeoutSeconds = 60;
  uint64_t memoryLimitMegabytes = 16384;
  /// Hears what is going on, such as "running @forward": at each step, and
  /// several times a second during a long one.
  std::function<void(StringRef)> progress;
};

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_RUNOPTIONS_H
