//===- CallIndex.h - Who calls whom -----------------------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_CALLINDEX_H
#define SCALPEL_SUPPORT_CALLINDEX_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::scalpel {

/// The direct calls inside an op, and every other mention of a symbol there,
/// found in one walk. It covers nested symbol tables and unregistered ops,
/// reads nothing outside that op, and does not follow later changes to the IR.
/// A transform script inside the op is no part of the program, and is skipped.
class CallIndex {
public:
  explicit CallIndex(Operation *root);

  /// The direct calls to `callable`, in program order.
  ArrayRef<CallOpInterface> getCalls(Operation *callable) const;

  /// What `call` calls: null if it is indirect, or leaves the root.
  Operation *getCallee(Operation *call) const { return callees.lookup(call); }

  /// An op that names `symbol` other than as its callee, or null. A function
  /// that has one is address-taken. It is a constant op only if all of them
  /// are.
  Operation *getAddressTaker(Operation *symbol) const {
    return addressTakers.lookup(symbol);
  }

  /// Whether IR outside the root may name `symbol`.
  bool isVisibleOutside(Operation *symbol) const;

  /// Whether `callable` may have callers that `getCalls` does not list.
  bool hasUnseenCallers(Operation *callable) const {
    return getAddressTaker(callable) || isVisibleOutside(callable);
  }

  /// The symbol inside the root that `user` means by `name`, or null.
  Operation *lookup(Operation *user, SymbolRefAttr name);

  /// The tables behind `lookup`. Insert new symbols through them.
  SymbolTableCollection &getSymbolTables() { return tables; }

private:
  class Scanner;

  Operation *root;
  SymbolTableCollection tables;
  DenseMap<Operation *, SmallVector<CallOpInterface, 1>> calls;
  DenseMap<Operation *, Operation *> callees;
  DenseMap<Operation *, Operation *> addressTakers;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_CALLINDEX_H
