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

/// For each argument of `block`, the first op there that holds a use of it, or
/// else the last op.
inline SmallVector<Operation *> findFirstUsers(Block &block) {
  return llvm::map_to_vector(block.getArguments(), [&](Value argument) {
    Operation *first = &block.back();
    for (Operation *user : argument.getUsers())
      if (Operation *holder = block.findAncestorOpInBlock(*user);
          holder && holder->isBeforeInBlock(first))
        first = holder;
    return first;
  });
}

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_ANCESTORS_H
