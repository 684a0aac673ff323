//===- PlainOps.cpp - Ops whose operands and results have one form --------===//

#include "GraphBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

Role GraphBuilder::getRole(Semantics::Kind kind) const {
  if (kind == Semantics::Move || kind == Semantics::Order)
    return Role::Move;
  if (kind == Semantics::Opaque || retyping.quantizes())
    return Role::Pinned;
  if (retyping.widens())
    return kind == Semantics::WidthBound ? Role::Pinned : Role::Arithmetic;
  switch (kind) {
  case Semantics::Convolution:
  case Semantics::Matmul:
    return Role::Boundary;
  case Semantics::Sum:
    return retyping.narrowAccumulators ? Role::Arithmetic : Role::Sensitive;
  case Semantics::Sensitive:
  case Semantics::WidthBound:
    return Role::Sensitive;
  default:
    return Role::Arithmetic;
  }
}

Effect GraphBuilder::getEffect(const Semantics &semantics, OpOperand &operand) {
  if (bodyAccumulates && semantics.adds)
    return Effect::Sum;
  bool isFirst = &operand == operand.getOwner()->getOpOperands().data();
  Effect effect = isFirst ? semantics.first : semantics.rest;
  if (effect != Effect::Product && effect != Effect::Divisor)
    return effect;
  Value other = operand.getOwner()->getOperand(isFirst ? 1 : 0);
  if (!findConstant(other))
    return effect;
  return effect == Effect::Product ? Effect::Mix : Effect::Reciprocal;
}

Node *GraphBuilder::addComputation(Role role, Operation *op,
                                   const Semantics &semantics) {
  Node *node = addNode(role, op);
  node->adds = semantics.adds;
  node->scales = semantics.scales;
  node->picks = semantics.picks;
  node->needsDigits = semantics.needsDigits;
  node->magnifies = semantics.magnifies;
  node->isGeneric = semantics.isGeneric;
  return node;
}

/// Gives one node to the op's operands and results, and to the values that
/// enter and leave its regions.
Node *GraphBuilder::tieTogether(Operation *op, const Semantics &semantics) {
  Role role = getRole(semantics.kind);
  bool isAccumulating = bodyAccumulates && semantics.kind != Semantics::Move &&
                        !isa<arith::CmpFOp>(op);
  if (isAccumulating && role != Role::Pinned)
    role = getRole(Semantics::Sum);
  Node *node = addComputation(role, op, semantics);
  // A lookup in a table of weights should not make the table wide.
  if (body && !isa<tensor::ExtractOp>(op))
    setBody(node, body);
  for (OpOperand &operand : op->getOpOperands())
    if (retyping.affects(operand.get().getType()))
      use(operand, node, getEffect(semantics, operand))->absorbed =
          semantics.absorbed;
  defineAll(op->getResults(), node);
  if (op->getNumRegions() == 0)
    return node;

  graph.hasLoops |= isa<LoopLikeOpInterface>(op) && op->getNumResults() != 0;
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      defineAll(block.getArguments(), node);
      if (block.mightHaveTerminator() && block.hasNoSuccessors())
        for (OpOperand &operand : block.back().getOpOperands())
          forwarded[&operand] = node;
    }
  visitRegions(op);
  return node;
}

void GraphBuilder::visitOpaque(Operation *op) {
  if (!isFrozen && graph.explains && touchesOldType(op)) {
    if (Operation *callee = calls.getCallee(op))
      graph.miss(op, "the call converts, because ", SymbolRefAttr::get(callee),
                 " keeps its signature");
    else if (isa<CallOpInterface>(op))
      graph.miss(
          op,
          "the call converts, because its callee is indirect or out of reach");
    else
      graph.miss(op, "'", op->getName(), "' keeps ", retyping.from,
                 ": it works on bits or memory, or is not known to accept "
                 "another type");
  }
  llvm::SaveAndRestore freezing(isFrozen, true);
  if (touchesOldType(op)) {
    bool usesMemory = anyType(op, llvm::IsaPred<BaseMemRefType>);
    if (usesMemory && !memory)
      memory = addNode(Role::Pinned, op);
    Node *node = usesMemory ? memory : addNode(Role::Pinned, op);
    if (isa<arith::BitcastOp, tensor::BitcastOp, vector::BitCastOp>(op))
      node->isWideCast = node->needsDigits = true;
    useAll(op, node, usesMemory ? Effect::Carry : Effect::Sum);
    defineAll(op->getResults(), node);
  }
  visitRegions(op);
}

/// Whether `op` is `(x + y) - y`, which is no larger than `x`.
static bool undoesAddition(Operation *op) {
  if (!isa<arith::SubFOp, arith::SubIOp>(op))
    return false;
  Operation *sum = op->getOperand(0).getDefiningOp();
  return isa_and_present<arith::AddFOp, arith::AddIOp>(sum) &&
         sum->getOperand(1) == op->getOperand(1);
}

void GraphBuilder::visitComputation(Operation *op, Semantics semantics) {
  Role role = getRole(semantics.kind);
  bool sumsWide = semantics.kind == Semantics::Matmul &&
                  role == Role::Boundary && !retyping.narrowAccumulators;
  bool isRejected = semantics.isChoosy && !isFrozen && role != Role::Pinned &&
                    role != Role::Sensitive &&
                    !verdicts.acceptsNewType(op, /*inResults=*/!sumsWide);
  if (isRejected)
    graph.miss(op, "'", op->getName(), "' keeps ", retyping.from,
               ": its verifier rejects ", retyping.to);
  llvm::SaveAndRestore freezing(isFrozen, isFrozen || isRejected);

  if (sumsWide) {
    Node *inputs = addNode(role, op), *sum = addNode(Role::Accumulator, op);
    useAll(op, inputs, Effect::Sum);
    inform(inputs, sum);
    return defineAll(op->getResults(), sum);
  }

  bool undoes = undoesAddition(op);
  if (undoes)
    semantics.absorbed = kHuge;
  Node *node = tieTogether(op, semantics);
  if (isa<tensor::CastOp, tensor::ReshapeOp>(op) &&
      (isa<UnrankedTensorType>(op->getOperand(0).getType()) ||
       isa<UnrankedTensorType>(op->getResult(0).getType())))
    graph.unrankedMoves.push_back(node);
  node->isClamp = isa<tosa::ClampOp>(op);
  if (undoes)
    if (Node *term = getNode(op->getOperand(0).getDefiningOp()->getOperand(0)))
      inform(term, node);
  if (Operation *compare = getOrderingComparison(op)) {
    useAll(compare, node, semantics.rest);
    graph.repairs.emplace_back(compare, node);
    if (excepted.contains(compare))
      node->role = Role::Pinned;
  } else if (node->isClamp || semantics.kind == Semantics::Convolution ||
             (semantics.kind == Semantics::Order && retyping.quantizes())) {
    graph.repairs.emplace_back(op, node);
  }
}

void GraphBuilder::visitPlain(Operation *op, const Semantics &semantics) {
  if (isa<arith::ConstantOp, tosa::ConstOp>(op))
    return visitConstant(op);
  if (isa<tensor::EmptyOp>(op))
    return define(op->getResult(0), addNode(Role::Recipe, op));
  if (semantics.kind == Semantics::Move &&
      (isa<tensor::DimOp, tensor::RankOp>(op) || visitRearrangement(op)))
    return;
  // Its destination has to stay the loop's own argument.
  if (auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op)) {
    use(insert.getSourceMutable(), getNode(insert.getDest()));
    return;
  }
  // The select speaks for its comparison.
  if (isa<arith::CmpFOp, arith::CmpIOp>(op) && op->hasOneUse() &&
      getOrderingComparison(*op->user_begin()) == op)
    return;
  if (semantics.kind == Semantics::Cast)
    return visitCast(op);
  if (semantics.kind == Semantics::Opaque)
    return visitOpaque(op);
  if (retyping.quantizes() && !isFrozen && touchesOldType(op) &&
      (semantics.kind == Semantics::Convolution ||
       semantics.kind == Semantics::Matmul))
    graph.miss(op, "'", op->getName(), "' computes in ", retyping.from,
               ": lower it to linalg to compute on integers");
  if (retyping.quantizes() && !isFrozen && touchesOldType(op) &&
      isa<arith::CmpFOp, tosa::EqualOp, tosa::GreaterOp, tosa::GreaterEqualOp>(
          op))
    for (OpOperand &operand : op->getOpOperands())
      noteTest(operand, operand.get());
  visitComputation(op, semantics);
}
