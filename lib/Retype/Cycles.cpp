//===- Cycles.cpp - Elements that feed themselves -------------------------===//

#include "Cycles.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

namespace {
struct Vertex {
  SmallVector<Vertex *, 2> next;
};
} // namespace

template <>
struct llvm::GraphTraits<Vertex *> {
  using NodeRef = Vertex *;
  using ChildIteratorType = Vertex **;
  static NodeRef getEntryNode(Vertex *root) { return root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static Vertex **child_begin(Vertex *vertex) { return vertex->next.begin(); }
  static Vertex **child_end(Vertex *vertex) { return vertex->next.end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// The positions of the vertices of each cycle.
static SmallVector<SmallVector<size_t>>
findVertexCycles(MutableArrayRef<Vertex> vertices) {
  Vertex root = {llvm::to_vector<2>(llvm::make_pointer_range(vertices))};
  SmallVector<SmallVector<size_t>> cycles;
  for (auto cycle = llvm::scc_begin(&root); !cycle.isAtEnd(); ++cycle)
    if (cycle.hasCycle())
      cycles.push_back(llvm::map_to_vector(*cycle, [&](Vertex *vertex) {
        return size_t(vertex - vertices.data());
      }));
  return cycles;
}

namespace {
/// Tells whether an op can run twice in one call of its function.
class LoopFinder {
public:
  bool isInLoop(Operation *op) {
    for (; op->getBlock() && !isa<FunctionOpInterface>(op);
         op = op->getParentOp())
      if (isLoop(op->getParentOp()) || isOnCycle(op->getBlock()))
        return true;
    return false;
  }

private:
  static bool isLoop(Operation *op) {
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    return structured ? structured.getNumReductionLoops() > 0
                      : isa<LoopLikeOpInterface>(op);
  }

  bool isOnCycle(Block *block) {
    Region *region = block->getParent();
    if (!region->hasOneBlock() && searched.insert(region).second)
      for (auto cycle = llvm::scc_begin(region); !cycle.isAtEnd(); ++cycle)
        if (cycle.hasCycle())
          onCycles.insert_range(*cycle);
    return onCycles.contains(block);
  }

  DenseSet<Region *> searched;
  DenseSet<Block *> onCycles;
};
} // namespace

/// The targets that recur, the functions that a loop of a target calls, and the
/// callees of both at any depth.
static DenseSet<Operation *> findRepeatedCallees(Graph &graph) {
  if (graph.calls.empty())
    return {};
  std::vector<Vertex> vertices(graph.functions.size());
  llvm::SetVector<Vertex *> repeated;
  LoopFinder loops;
  for (auto [call, caller, callee] : graph.calls) {
    vertices[caller->id].next.push_back(&vertices[callee->id]);
    if (graph.hasLoops && caller->isTarget && loops.isInLoop(call))
      repeated.insert(&vertices[callee->id]);
  }
  for (ArrayRef<size_t> cycle : findVertexCycles(vertices))
    for (size_t id : cycle)
      if (graph.functions[id].isTarget)
        repeated.insert(&vertices[id]);

  DenseSet<Operation *> functions;
  for (size_t i = 0; i < repeated.size(); ++i) {
    functions.insert(graph.functions[repeated[i] - vertices.data()].op);
    repeated.insert_range(repeated[i]->next);
  }
  return functions;
}

/// Whether `node` is an argument that is passed a global, or a result that is
/// stored in one.
static bool touchesGlobal(const Node &node) {
  auto isGlobal = [](const Node *end) {
    return isa<ml_program::GlobalOp>(end->op);
  };
  return llvm::any_of(node.ins, [&](Edge &in) { return isGlobal(in.from); }) ||
         llvm::any_of(node.outs, [&](Edge &out) { return isGlobal(out.to); });
}

Cycles retype::findCycles(Graph &graph) {
  DenseSet<Operation *> repeated = findRepeatedCallees(graph);
  if (!graph.hasLoops && repeated.empty())
    return {};
  // Two calls in a row would look like a loop through the callee. A cycle
  // through a sole call is real, and closes in a global or a buffer.
  std::vector<unsigned> numCalls(graph.functions.size());
  for (auto [call, caller, callee] : graph.calls)
    ++numCalls[callee->id];
  for (auto [call, caller, callee] : graph.calls)
    if (caller->isTarget && numCalls[callee->id] == 1)
      repeated.insert(callee->op);

  std::vector<Vertex> vertices(graph.nodes.size());
  for (Node &node : graph.nodes)
    if (!node.isSignature || repeated.contains(node.op) ||
        (!graph.globals.empty() && touchesGlobal(node)))
      for (Edge &edge : node.outs)
        if (edge.carriesElements())
          vertices[node.id].next.push_back(&vertices[edge.to->id]);
  Cycles cycles;
  for (ArrayRef<size_t> cycle : findVertexCycles(vertices))
    cycles.push_back(llvm::map_to_vector(
        cycle, [&](size_t id) { return &graph.nodes[id]; }));
  return cycles;
}
