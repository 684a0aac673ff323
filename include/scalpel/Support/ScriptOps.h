//===- ScriptOps.h - Telling a script from its payload ----------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_SCRIPTOPS_H
#define SCALPEL_SUPPORT_SCRIPTOPS_H

#include "mlir/IR/Dialect.h"
#include "mlir/IR/Operation.h"

namespace mlir::scalpel {

/// Whether `op` is part of a transform script, which can be in the module that
/// it transforms. It goes by name, so that no rewrite depends on that dialect.
inline bool isScriptOp(Operation *op) {
  Dialect *dialect = op->getDialect();
  return dialect && dialect->getNamespace() == "transform";
}

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_SCRIPTOPS_H
