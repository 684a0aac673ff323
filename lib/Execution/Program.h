//===- Program.h - The part of a module that functions need -----*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_PROGRAM_H
#define SCALPEL_LIB_EXECUTION_PROGRAM_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::scalpel::execution {

/// A context without threads that has the dialects of `host`, and all that
/// upstream's lowering needs, whether or not the host registered it.
std::unique_ptr<MLIRContext> createLoweringContext(MLIRContext *host);

/// Copies `functions`, and the `symbols` that they need, to a new
/// module in `context`. Emits an error and returns null if that is not valid.
OwningOpRef<ModuleOp> copyProgram(ArrayRef<func::FuncOp> functions,
                                  const SymbolTable &symbols,
                                  MLIRContext *context);

/// Emits an error at the first op that uses a resource without data, or that
/// has a name like those of the symbols that are yet to be added.
LogicalResult checkProgram(ModuleOp module);

/// Gives each defined function a name that no library has, so that a payload's
/// `@erf` is not what `math.erf` comes to call.
void hideFunctionNames(ModuleOp module);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_PROGRAM_H
