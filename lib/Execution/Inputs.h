//===- Inputs.h - The data that a function is called with -------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_INPUTS_H
#define SCALPEL_LIB_EXECUTION_INPUTS_H

#include "IntegerBounds.h"
#include "Signature.h"
#include "scalpel/Execution/Array.h"
#include "scalpel/Execution/RunOptions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

namespace mlir::scalpel::execution {

/// The data of one argument: what the user gave, or else how to draw it.
struct Source {
  /// One array for all samples, or one for each.
  std::vector<Array> given;
  SmallVector<int64_t> shape = {};
  std::optional<Interval> interval = std::nullopt;
};

/// The memory that an array takes.
Number countRoom(const ElementType &type, ArrayRef<int64_t> shape);

/// The user's process holds the inputs, and has to survive them.
llvm::Error checkRoom(Number bytes, const RunOptions &options);

bool isInputFor(const InputSpec &spec, func::FuncOp function);

/// The source of one argument. If it is missing, the error shows how to give
/// it.
llvm::Expected<Source> findSource(func::FuncOp function, unsigned position,
                                  const Port &port, const RunOptions &options);

/// The arguments of each call of `function`.
llvm::Expected<std::vector<std::vector<Array>>>
makeSamples(func::FuncOp function, const RunOptions &options,
            SafeIntegers &safeIntegers);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_INPUTS_H
