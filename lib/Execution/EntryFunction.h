//===- EntryFunction.h - Making a function callable -------------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_ENTRYFUNCTION_H
#define SCALPEL_LIB_EXECUTION_ENTRYFUNCTION_H

#include "Signature.h"

namespace mlir::scalpel::execution {

/// Adds a function `name` that calls `callee`, and takes and returns only
/// tensors and memrefs, so that all that crosses the boundary is descriptors.
/// Scalars and vectors travel in memref arguments, results after the others.
/// `callee` must have a `Signature`.
void addEntry(func::FuncOp callee, StringRef name);

/// Checks that a lowered entry, which may be null, takes descriptors as `Call`
/// passes them.
llvm::Error checkLoweredEntry(Operation *lowered, const Signature &signature);

/// Whether the signature of `function` is wide, and tables can take its place.
/// They copy the results, so a function that `isTimed` may be wider.
bool needsTables(func::FuncOp function, const Signature &signature,
                 bool isTimed);

/// Makes such a function take two tables: it reads each argument from one when
/// it first needs it, and writes each result to the other as soon as it has it.
/// Only the default pipeline lowers that.
void movePortsToTables(func::FuncOp function, const Signature &signature);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_ENTRYFUNCTION_H
