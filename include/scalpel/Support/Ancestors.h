//===- Ancestors.h - The ops around an op -----------------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_ANCESTORS_H
#define SCALPEL_SUPPORT_ANCESTORS_H

#include "mlir/IR/Operation.h"

namespace mlir::scalpel {

/// The ancestor of `op` that has no parent, which may be `op` itself.
inline Operation *getOutermostOp(Operation *op) {
  while (Operation *parent = op->getParentOp())
    op = parent;
  return op;
}

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_ANCESTORS_H
