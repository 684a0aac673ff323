//===- GraphBuilder.h - Reading functions into a graph ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_GRAPHBUILDER_H
#define SCALPEL_LIB_RETYPE_GRAPHBUILDER_H

#include "Graph.h"
#include "Semantics.h"

namespace mlir::scalpel::retype {

/// Gives each value of the old type a node, and each use of one an edge. The
/// only uses without an edge are those that accept any form.
class GraphBuilder {
public:
  GraphBuilder(Graph &graph, CallIndex &calls);

  void build(const Targets &targets);

private:
  // GraphBuilder.cpp: nodes and edges, functions and control flow.
  Node *addNode(Role role, Operation *op);
  void define(Value value, Node *node);
  Edge *use(OpOperand &operand, Node *node, Effect effect = Effect::Carry);
  void inform(Node *from, Node *to, Effect effect);
  void defineAll(ValueRange values, Node *node);
  void useAll(Operation *op, Node *node, Effect effect);
  bool touchesOldType(Operation *op) const;
  Node *getNode(Value value) const {
    return nodes.lookup(value.getAsOpaquePointer());
  }
  Node *getRecipe(Value value) const;
  void addSignature(FunctionOpInterface function, bool changes);
  Node *getArgumentNode(BlockArgument argument);
  void visitRegions(Operation *op);
  void visit(Operation *op);
  void visitTerminator(Operation *op);
  void visitRegionBranch(RegionBranchOpInterface op);
  void visitReduce(Operation *op);
  bool visitMask(Operation *op);
  bool visitCall(CallOpInterface call);
  bool visitGlobalAccess(Operation *op);
  void pinSharedGlobals();

  // PlainOps.cpp: ops whose operands and results have one form.
  Role getRole(Semantics::Kind kind) const;
  Effect getEffect(const Semantics &semantics, OpOperand &operand);
  void visitPlain(Operation *op);
  void visitOpaque(Operation *op);
  void visitConstant(Operation *op, Attribute attr);
  void visitCast(Operation *op);
  bool visitRearrangement(Operation *op);
  Node *tieTogether(Operation *op, const Semantics &semantics);
  bool acceptsNewType(Operation *op, bool inResults);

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
  DenseSet<Operation *> excepted;
  DenseSet<StringRef> genericOps;

  /// By address: unlike a value's hash, that keeps neighbours close together.
  DenseMap<void *, Node *> nodes;
  /// The node that each operand of a terminator goes to.
  DenseMap<OpOperand *, Node *> forwarded;
  /// Each global's node, and how many of its accesses can change.
  llvm::MapVector<Operation *, std::pair<Node *, unsigned>> globals;
  DenseMap<SmallVector<const void *, 8>, bool> verdicts;

  /// Whether the ops being read keep their types, and whether the script said
  /// so. Such ops have nodes too, since sizes flow through them.
  bool isFrozen = false;
  bool isExcepted = false;
  /// The linalg op whose body is being read, and whether that accumulates.
  Operation *body = nullptr;
  bool bodyAccumulates = false;
  /// Stands for all memory in the function being read.
  Node *memory = nullptr;
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_GRAPHBUILDER_H
