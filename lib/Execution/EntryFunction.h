//===- EntryFunction.h - Making a function callable -------------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_ENTRYFUNCTION_H
#define SCALPEL_LIB_EXECUTION_ENTRYFUNCTION_H

#include "Signature.h"

namespace mlir::scalpel::execution {

/// Adds a function `name` that calls `callee`, and takes and returns only
/// tensors and memrefs, so that all that crosses the boundary is descriptors.
/// Scalars and vectors travel in memref arguments, results after the others.
void addEntry(func::FuncOp callee, const Signature &signature, StringRef name);

/// Checks that a lowered entry, which may be null, takes descriptors as `Call`
/// passes them.
llvm::Error checkLoweredEntry(Operation *lowered, const Signature &signature);

/// Bufferization and LLVM take quadratic time in a signature. So if that of
/// `function` is wide, this makes it read each argument from a table when it
/// first needs it, and write each result to another as soon as it has it. That
/// adds copies, so a function that `isTimed` may be wider. Only the default
/// pipeline lowers the result.
void moveWidePortsToTables(func::FuncOp function, Signature &signature,
                           SymbolTable &symbols, bool isTimed);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_ENTRYFUNCTION_H
