//===- Callees.h - Taking in the functions that targets call ----*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_CALLEES_H
#define SCALPEL_LIB_RETYPE_CALLEES_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// Adds callees to a set of functions, cloning those that others can call.
class CalleeFollower {
public:
  CalleeFollower(Retyping &retyping, CallIndex &calls)
      : retyping(retyping), calls(calls) {}

  /// Extends `functions` and, for the ops of clones, `retyping.except`.
  void follow(llvm::SetVector<Operation *> &functions);

  bool hasCloned() const { return !clones.empty(); }

  /// Tells the rewriter's listener of the changes, or takes them back.
  void commit(RewriterBase &rewriter);
  void rollBack();

private:
  SmallVector<CallOpInterface> getFollowedCalls(Operation *function);
  Operation *getCallee(Operation *call);
  DenseSet<Operation *> findShared(const llvm::SetVector<Operation *> &roots);
  Operation *clone(Operation *callee);

  Retyping &retyping;
  CallIndex &calls;
  DenseSet<Operation *> excepted;
  llvm::MapVector<Operation *, Operation *> clones;
  /// The callee of each call in a clone, which the index has not seen.
  DenseMap<Operation *, Operation *> clonedCalls;
  SmallVector<std::pair<CallOpInterface, SymbolRefAttr>> redirected;
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_CALLEES_H
