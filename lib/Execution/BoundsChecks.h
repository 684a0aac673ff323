//===- BoundsChecks.h - Checking accesses at run time -----------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_BOUNDSCHECKS_H
#define SCALPEL_LIB_EXECUTION_BOUNDSCHECKS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::scalpel::execution {

/// Makes the ops in `function` check their indices and sizes when they run.
void addBoundsChecks(func::FuncOp function);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_BOUNDSCHECKS_H
