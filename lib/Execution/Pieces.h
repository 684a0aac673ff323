//===- Pieces.h - Splitting long functions ----------------------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_PIECES_H
#define SCALPEL_LIB_EXECUTION_PIECES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::scalpel::execution {

/// Whether `function` says which buffer holds a tensor, which a call or a copy
/// between the two could undo.
bool tiesTensorsToBuffers(func::FuncOp function);

/// Moves the ops of each long function into short ones, which it calls in turn.
/// That adds copies, so a function that `isTimed` may be longer.
void splitLongFunctions(ModuleOp module, bool isTimed);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_PIECES_H
