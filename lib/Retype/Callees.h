//===- Callees.h - Taking in the functions that targets call ----*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_CALLEES_H
#define SCALPEL_LIB_RETYPE_CALLEES_H

#include "Retyping.h"
#include "scalpel/Support/CallIndex.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::scalpel::retype {

/// Adds callees to a set of functions, cloning those that others can call.
class CalleeFollower {
public:
  CalleeFollower(Retyping &retyping, CallIndex &calls)
      : retyping(retyping), calls(calls) {}

  /// Extends `functions` and, for the ops of clones, `retyping.except`. The
  /// index is up to date afterwards.
  void follow(llvm::SetVector<Operation *> &functions);

  /// Tells the rewriter's listener of the changes, or takes them back.
  void commit(RewriterBase &rewriter);
  void rollBack();

private:
  SmallVector<CallOpInterface> getFollowedCalls(Operation *function);
  void setCallee(CallOpInterface call, SymbolRefAttr name);
  DenseSet<Operation *> findShared(const llvm::SetVector<Operation *> &roots);
  Operation *clone(Operation *callee);

  Retyping &retyping;
  CallIndex &calls;
  DenseSet<Operation *> excepted;
  llvm::MapVector<Operation *, Operation *> clones;
  SmallVector<std::pair<CallOpInterface, SymbolRefAttr>> redirected;
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_CALLEES_H
