//===- Graph.h - The values to retype, and how they flow --------*- C++ -*-===//
//
// Retyping builds this graph, decides on it which form each value takes, and
// only then changes the IR. A node is a group of operands and results that must
// have one form. An edge is a use; where its two ends differ, it is converted.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_RETYPE_GRAPH_H
#define SCALPEL_LIB_RETYPE_GRAPH_H

#include "Node.h"
#include "Retyping.h"
#include "scalpel/Support/CallIndex.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <deque>
#include <memory_resource>

namespace mlir::scalpel::retype {

/// A target, or a function that one calls or is called by. A call outside any
/// function makes the whole scope one of these, with no signature.
struct Function {
  Operation *op = nullptr;
  FunctionOpInterface interface;
  /// Its place in `Graph::functions`.
  size_t id = 0;
  bool isTarget = false;
  bool signatureChanges = false;
  bool bodyChanges = false;
  /// The nodes of the arguments and results; null for other types.
  SmallVector<Node *, 2> arguments = {};
  SmallVector<Node *, 2> results = {};
};

/// A call that passes or returns the old type.
struct Call {
  Operation *op;
  const Function *caller, *callee;
};

/// A matmul or a convolution that is to run on integers.
struct Contraction {
  linalg::LinalgOp op;
  Edge *inputs[2];
  Edge *init;
};

/// A comparison with a lone number that stays in a wider type than its operand.
struct Test {
  OpOperand *operand;
  /// The node of the operand's value, before any extension. It may be null.
  const Node *source;
  double number;
};

/// A loop of `Retyping::solvers`, as the places of its uses among the edges.
struct Solver {
  Goal goal;
  size_t firstEdge, endEdge;
};

class Graph {
  /// Each keeps its items in a row, for the many passes over them.
  std::pmr::monotonic_buffer_resource nodeArena, edgeArena;
  std::deque<Form> forms;
  DenseMap<std::tuple<Type, const Grid *, int64_t>, const Form *> formsByValue;
  DenseMap<Attribute, Extremes> extremes;

public:
  Graph(const Retyping &retyping, bool explains)
      : retyping(retyping), explains(explains), oldForm(getForm(retyping.from)),
        newForm(getForm(retyping.to)) {}

  /// Notes what was decided against, to report if the retyping goes ahead.
  template <typename... Parts>
  void miss(Operation *op, Parts... parts) {
    if (explains)
      misses.push_back({op->getLoc(), Refusal(parts...)});
  }

  /// The same for each argument and result that satisfies `stays`.
  template <typename Stays, typename... Parts>
  void missSignatures(Stays stays, Parts... parts) {
    auto missAll = [&](const char *kind, ArrayRef<Node *> signature) {
      for (auto [index, node] : llvm::enumerate(signature))
        if (node && stays(*node))
          miss(node->op, kind, index, " stays ", retyping.from, parts...);
    };
    for (const Function &function : functions) {
      missAll("argument #", function.arguments);
      missAll("result #", function.results);
    }
  }

  /// The same, and for each such global.
  template <typename Stays>
  void missBoundaries(Stays stays, const char *reason) {
    missSignatures(stays, reason);
    for (Node *global : globals)
      if (stays(*global))
        miss(global->op, "the global stays ", retyping.from, reason);
  }

  Function &addFunction(Operation *op, FunctionOpInterface interface) {
    return functions.emplace_back(Function{op, interface, functions.size()});
  }

  /// Equal forms have one address.
  const Form *getForm(Type element, const Grid *grid = nullptr,
                      int64_t channelStride = 0) {
    const Form *&form = formsByValue[{element, grid, channelStride}];
    if (!form)
      form = &forms.emplace_back(Form{element, grid, channelStride});
    return form;
  }

  Extremes getExtremes(const Elements &elements) {
    if (elements.isSmall())
      return elements.getExtremes();
    auto [entry, isNew] = extremes.try_emplace(elements.getAttribute());
    if (isNew)
      entry->second = elements.getExtremes();
    return entry->second;
  }

  const Retyping &retyping;
  const bool explains;
  const Form *const oldForm;
  const Form *const newForm;

  /// In program order, so a recipe comes after its ingredients.
  std::pmr::deque<Node> nodes{&nodeArena};
  std::pmr::deque<Edge> edges{&edgeArena};
  /// The targets come first.
  std::deque<Function> functions;
  std::deque<Grid> grids;
  /// For values that are all zero.
  Grid unitGrid = {{1.0}};
  /// The values that share a node with an earlier one.
  std::vector<std::pair<Value, Node *>> laterValues;
  SmallVector<Node *> recipes;
  SmallVector<Node *> globals;
  /// The links whose types the rules for wide arithmetic choose.
  SmallVector<Node *> openLinks;
  /// The nodes that have a `body`.
  SmallVector<Node *> inBodies;
  /// The casts and reshapes from or to an unranked tensor.
  SmallVector<Node *> unrankedMoves;
  /// The comparisons with a sentinel that the new type would round, and the
  /// casts that only serve comparisons.
  SmallVector<Node *> sentinelTests;
  SmallVector<Test> convertedTests;
  SmallVector<Contraction> contractions;
  SmallVector<Call> calls;
  SmallVector<Solver> solvers;
  /// The ops that need more than new types: see `repairOp`.
  SmallVector<std::pair<Operation *, Node *>> repairs;

  SmallVector<Report::Miss, 0> misses;
  bool hasLoops = false;
};

/// Whether the arguments and results of `call` are those of `callee`.
inline bool passesSignature(CallOpInterface call, FunctionOpInterface callee) {
  return call->getNumRegions() == 0 &&
         llvm::equal(call.getArgOperands().getTypes(),
                     callee.getArgumentTypes()) &&
         llvm::equal(call->getResultTypes(), callee.getResultTypes());
}

// The steps of retyping, in their order.

/// Reads `graph.functions`, and adds the functions that call them or that they
/// call, which keep their types.
void buildGraph(Graph &graph, CallIndex &calls);

/// Makes sensitive each node that depends on the size of a constant which does
/// not fit the new type.
void protectMisfits(Graph &graph);

/// From float to integer: makes sensitive each node that moves data among much
/// larger values, whose scale would leave them next to no integers.
void protectSwampedData(Graph &graph);

/// Chooses the old or the new type for each node, and sets the forms of edges.
void chooseTypes(Graph &graph);

/// From float to integer: gives a grid to each form that needs one.
std::optional<Report::Miss> chooseGrids(Graph &graph);

void applyGraph(RewriterBase &rewriter, Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_GRAPH_H
