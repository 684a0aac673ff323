//===- SymbolGraph.h - What functions need of their module ------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_SYMBOLGRAPH_H
#define SCALPEL_EXECUTION_SYMBOLGRAPH_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Allocator.h"

namespace mlir::scalpel {

/// The references between the symbols of one table. It reads each symbol once,
/// when a query first reaches it, so queries that share callees are cheap.
class SymbolGraph {
public:
  explicit SymbolGraph(const SymbolTable &symbols) : symbols(symbols) {}

  /// `roots`, and the symbols that they refer to, directly or through others.
  /// References to `barriers` are not followed. A root may be a clone, which
  /// stands in for the symbol of its name.
  SmallVector<Operation *>
  collectReachable(ArrayRef<func::FuncOp> roots,
                   ArrayRef<func::FuncOp> barriers = {});

private:
  struct Node {
    Operation *symbol;
    std::optional<SmallVector<Node *, 2>> references = std::nullopt;
    /// The last query that reached it.
    size_t query = 0;
  };

  Node &getNode(Operation *symbol);
  ArrayRef<Node *> getReferences(Node &node);

  const SymbolTable &symbols;
  llvm::SpecificBumpPtrAllocator<Node> allocator;
  DenseMap<Operation *, Node *> nodes;
  size_t numQueries = 0;
};

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_SYMBOLGRAPH_H
