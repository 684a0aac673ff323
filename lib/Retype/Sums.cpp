//===- Sums.cpp - Additions that make up a reduction ----------------------===//

#include "Sensitivity.h"
#include "Ways.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// A stencil adds up fewer terms, and loses little by rounding each step.
static constexpr unsigned kMaxNarrowAdditions = 32;

/// Whether `node` builds up a total if its result is fed back to it.
static bool accumulates(const Node *node) {
  // Unknown ops count as sums elsewhere, only to be safe about sizes.
  bool isKnown = node->role == Role::Pinned ? isa<linalg::LinalgOp>(node->op)
                                            : !node->isGeneric;
  return node->adds || node->scales ||
         (isKnown && hasOperand(*node, {Effect::Sum}));
}

void retype::protectLoopSums(Graph &graph, const Cycles &cycles) {
  DenseSet<const Node *> carriers;
  for (ArrayRef<Node *> cycle : cycles) {
    if (llvm::none_of(cycle, accumulates))
      continue;
    for (Node *node : cycle) {
      node->carriesSum = true;
      // When narrowing, the other rules see through a global.
      if (node->role == Role::Boundary &&
          (node->isSignature || (node->isLink && graph.retyping.quantizes())))
        carriers.insert(node);
      else if (!accumulates(node) || node->role != Role::Arithmetic)
        continue;
      node->role = Role::Sensitive;
      // A factor that is applied in each iteration is raised to a power.
      node->magnifies |= node->scales;
    }
  }
  if (graph.explains && !carriers.empty())
    graph.missBoundaries(
        [&](const Node &node) { return carriers.contains(&node); },
        ": a loop carries a sum through it, or a recursion does");
}

/// Whether `node` adds, or hands on one value without joining it to others.
static bool mayHoldPartialSum(const Node &node) {
  return node.adds ||
         (node.role == Role::Move && node.ins.first &&
          (!node.ins.first->nextIn || isa<linalg::LinalgOp>(node.op)));
}

/// The one node that reads `node`, or null. A residual stream has none, since
/// each layer reads it too. The body that updates an output does not count.
static Node *getSoleReader(const Node &node) {
  Node *reader = nullptr;
  for (Edge &edge : node.outs)
    if (edge.carriesElements() && edge.to->body != node.op &&
        std::exchange(reader, edge.to))
      return nullptr;
  return reader;
}

void retype::protectUnrolledSums(Graph &graph) {
  llvm::IntEqClasses sums(graph.nodes.size());
  SmallVector<Node *> additions;
  for (Node &node : graph.nodes) {
    if (!mayHoldPartialSum(node))
      continue;
    if (node.adds)
      additions.push_back(&node);
    if (Node *next = getSoleReader(node); next && mayHoldPartialSum(*next))
      sums.join(node.id, next->id);
  }
  sums.compress();
  std::vector<unsigned> counts(sums.getNumClasses());
  for (Node *node : additions)
    ++counts[sums[node->id]];
  for (Node *node : additions)
    if (node->role == Role::Arithmetic &&
        counts[sums[node->id]] > kMaxNarrowAdditions)
      node->role = Role::Sensitive;
}
