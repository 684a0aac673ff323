//===- SymbolGraph.cpp - What functions need of their module --------------===//

#include "scalpel/Execution/SymbolGraph.h"

using namespace mlir;
using namespace mlir::scalpel;

SymbolGraph::Node &SymbolGraph::getNode(Operation *symbol) {
  Node *&node = nodes[symbol];
  if (!node)
    node = new (allocator.Allocate()) Node{symbol};
  return *node;
}

ArrayRef<SymbolGraph::Node *> SymbolGraph::getReferences(Node &node) {
  if (node.references)
    return *node.references;
  node.references.emplace();
  // SymbolTable::getSymbolUses gives up at unregistered ops.
  AttrTypeWalker walker;
  walker.addWalk([&](SymbolRefAttr reference) {
    if (Operation *symbol = symbols.lookup(reference.getRootReference()))
      node.references->push_back(&getNode(symbol));
  });
  node.symbol->walk(
      [&](Operation *op) { walker.walk(op->getAttrDictionary()); });
  return *node.references;
}

SmallVector<Operation *>
SymbolGraph::collectReachable(ArrayRef<func::FuncOp> roots,
                              ArrayRef<func::FuncOp> barriers) {
  ++numQueries;
  auto claim = [&](Node &node) {
    return std::exchange(node.query, numQueries) != numQueries;
  };
  auto claimName = [&](func::FuncOp function) {
    Operation *namesake = symbols.lookup(function.getSymNameAttr());
    return claim(getNode(namesake ? namesake : function));
  };
  SmallVector<Node *> reached;
  for (func::FuncOp root : roots)
    if (claimName(root))
      reached.push_back(&getNode(root));
  llvm::for_each(barriers, claimName);
  for (size_t next = 0; next < reached.size(); ++next)
    for (Node *reference : getReferences(*reached[next]))
      if (claim(*reference))
        reached.push_back(reference);
  return llvm::map_to_vector(reached, [](Node *node) { return node->symbol; });
}
