//===- Inputs.h - The data that a function is called with -------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_INPUTS_H
#define SCALPEL_LIB_EXECUTION_INPUTS_H

#include "scalpel/Execution/Array.h"
#include "scalpel/Execution/RunOptions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

namespace mlir::scalpel::execution {

/// The numbers from `low` up to, but without, `high`.
struct Interval {
  Number low, high;
};

/// Small integers that are safe for the ways in which `argument` is used: as an
/// index, a divisor or a shift.
Interval findSafeIntegers(BlockArgument argument,
                          SymbolTableCollection &symbols);

bool isInputFor(const InputSpec &spec, func::FuncOp function);

/// The arguments of each call of `function`.
llvm::Expected<std::vector<std::vector<Array>>>
makeSamples(func::FuncOp function, const RunOptions &options,
            SymbolTableCollection &symbols);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_INPUTS_H
