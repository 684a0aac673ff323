//===- Decompose.h - Ops that no pass lowers --------------------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_DECOMPOSE_H
#define SCALPEL_LIB_EXECUTION_DECOMPOSE_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::scalpel::execution {

/// Expands the ops that upstream has no pass for, or no right one. An op that
/// stays is reported once the passes have run.
void decomposeOps(ModuleOp module);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_DECOMPOSE_H
