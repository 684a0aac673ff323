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

/// The op that defines `value`, or that holds its block. It may be null.
inline Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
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
