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

/// If the signature of `function` is wide, makes it read each argument from a
/// table when it first needs it, and write each result to another as soon as it
/// has it. That copies the results, so a function that `isTimed` may be wider.
/// Only the default pipeline lowers such a function.
void moveWidePortsToTables(func::FuncOp function, Signature &signature,
                           bool isTimed);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_ENTRYFUNCTION_H
