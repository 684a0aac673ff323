//===- Checkpoint.h - Putting IR back as it was -----------------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_CHECKPOINT_H
#define SCALPEL_EXECUTION_CHECKPOINT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::scalpel {

/// A copy of an op that is isolated from above, to restore it from.
class Checkpoint {
public:
  explicit Checkpoint(Operation *root) : root(root), saved(root->clone()) {}

  /// Restores the root, once. Modules and symbols that still exist keep their
  /// identity, and so does everything in a symbol that has not changed. Ops of
  /// a module for which `isPinned` holds are not touched. Returns a module
  /// that holds the ops that were taken out.
  OwningOpRef<ModuleOp> restore(function_ref<bool(Operation *)> isPinned) &&;

private:
  Operation *root;
  OwningOpRef<Operation *> saved;
};

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_CHECKPOINT_H
