//===- GraphBuilder.h - Reading functions into a graph ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_GRAPHBUILDER_H
#define SCALPEL_LIB_RETYPE_GRAPHBUILDER_H

#include "Graph.h"
#include "Semantics.h"
#include "Verdicts.h"
#include "scalpel/Support/AddressMap.h"
#include "scalpel/Support/Prefetcher.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::scalpel::retype {

/// Gives each value of the old type a node, and each use of one an edge. The
/// only uses without an edge are those that accept any form.
class GraphBuilder {
public:
  GraphBuilder(Graph &graph, CallIndex &calls);

  void build();

private:
  Node *addNode(Role role, Operation *op) {
    Node &node = graph.nodes.emplace_back();
    node.op = op;
    node.form = graph.newForm;
    node.id = numNodes++;
    node.role = isFrozen ? Role::Pinned : role;
    if (node.role == Role::Recipe)
      graph.recipes.push_back(&node);
    return &node;
  }

  void setBody(Node *node, Operation *op) {
    node->body = op;
    graph.inBodies.push_back(node);
  }

  Node *getNode(Value value) const {
    return nodes.lookup(value.getAsOpaquePointer());
  }

  void define(Value value, Node *node) {
    nodes[value.getAsOpaquePointer()] = node;
    if (node->value)
      graph.laterValues.emplace_back(value, node);
    else
      node->value = value;
    node->isShaped |= value.getType() != retyping.from;
  }

  template <typename Values>
  void defineAll(Values values, Node *node) {
    for (Value value : values)
      if (retyping.affects(value.getType()))
        define(value, node);
  }

  Edge *addEdge(OpOperand *operand, Node *from, Node *to, Effect effect) {
    Edge &edge = graph.edges.emplace_back(Edge{operand, from, to, effect});
    to->ins.add(edge);
    if (from)
      from->outs.add(edge);
    else
      earlyUses.push_back(&edge);
    return &edge;
  }

  Edge *use(OpOperand &operand, Node *node, Effect effect = Effect::Carry) {
    node->isShaped |= operand.get().getType() != retyping.from;
    return addEdge(&operand, getNode(operand.get()), node, effect);
  }

  void useAll(Operation *op, Node *node, Effect effect) {
    for (OpOperand &operand : op->getOpOperands())
      if (retyping.affects(operand.get().getType()))
        use(operand, node, effect);
  }

  void inform(Node *from, Node *to) {
    addEdge(nullptr, from, to, Effect::Carry);
  }

  /// Whether `test` holds for the type of a result or an operand of `op`.
  template <typename Test>
  static bool anyType(Operation *op, Test test) {
    for (unsigned i = 0, count = op->getNumResults(); i < count; ++i)
      if (test(op->getResult(i).getType()))
        return true;
    return llvm::any_of(op->getOpOperands(), [&](OpOperand &operand) {
      return test(operand.get().getType());
    });
  }

  bool touchesOldType(Operation *op) const {
    return anyType(op, [&](Type type) { return retyping.affects(type); });
  }

  // GraphBuilder.cpp: which kind of op each one is.
  void visitRegions(Operation *op);
  void visit(Operation *op);

  // Symbols.cpp: functions, calls and globals.
  void addSignature(Function &function);
  /// Adds `op` to the functions to read, if it is new to them.
  Function &getFunction(Operation *op);
  /// The same for the function that `op` is in.
  void readAround(Operation *op);
  bool visitCall(Operation *op);
  bool visitGlobalAccess(Operation *op);
  void pinSharedGlobals();
  void markLinks();

  // ControlFlow.cpp: ops that hand values on.
  Node *getArgumentNode(BlockArgument argument);
  void visitTerminator(Operation *op);
  void visitRegionBranch(RegionBranchOpInterface op);
  void visitReduce(Operation *op);
  bool visitMask(Operation *op);

  // RecipeOps.cpp: ops that can be rebuilt in any form.
  Node *getRecipe(Value value) const;
  Attribute findConstant(Value value);
  void visitConstant(Operation *op);
  void noteTest(OpOperand &operand, Value source);
  bool noteExtendedTests(Operation *op);
  void visitCast(Operation *op);
  bool visitRearrangement(Operation *op);

  // PlainOps.cpp: ops whose operands and results have one form.
  Role getRole(Semantics::Kind kind) const;
  Effect getEffect(const Semantics &semantics, OpOperand &operand);
  Node *addComputation(Role role, Operation *op, const Semantics &semantics);
  Node *tieTogether(Operation *op, const Semantics &semantics);
  void visitOpaque(Operation *op);
  void visitComputation(Operation *op, Semantics semantics);
  void visitPlain(Operation *op, const Semantics &semantics);

  // LinalgOps.cpp: structured ops, whose bodies can hold conversions.
  void visitLinalg(linalg::LinalgOp op);
  void visitNamed(linalg::LinalgOp op, const Semantics &semantics);
  void visitContraction(linalg::LinalgOp op);
  void visitBody(linalg::LinalgOp op, bool isContraction);
  void visitBodyOutput(linalg::LinalgOp op, OpOperand &init,
                       bool isContraction);
  Edge *useInLinalg(linalg::LinalgOp op, OpOperand &operand, Node *node,
                    Effect effect);

  Graph &graph;
  const Retyping &retyping;
  CallIndex &calls;
  SemanticsTable table;
  Verdicts verdicts;
  DenseSet<Operation *> excepted;

  unsigned numNodes = 0;
  Prefetcher ahead;
  /// By value.
  AddressMap<Node *> nodes;
  /// The edges whose value had no node yet.
  SmallVector<Edge *> earlyUses;
  /// The values that need their digits for a cast, but had no node yet.
  SmallVector<Value> earlyCastSources;
  /// The node that each operand of a terminator goes to.
  DenseMap<OpOperand *, Node *> forwarded;
  DenseMap<Operation *, Function *> functions;
  /// Each global's node, and how many of its accesses can change.
  llvm::MapVector<Operation *, std::pair<Node *, unsigned>> globals;

  /// The function being read, and a node for all the memory in it.
  Function *current = nullptr;
  Node *memory = nullptr;
  /// Whether the ops being read keep their types, and whether the script said
  /// so. Such ops have nodes too, since sizes flow through them.
  bool isFrozen = false;
  bool isExcepted = false;
  /// The linalg op whose body is being read, and whether that accumulates.
  Operation *body = nullptr;
  bool bodyAccumulates = false;
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_GRAPHBUILDER_H
