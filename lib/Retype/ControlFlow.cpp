//===- ControlFlow.cpp - Branches, loops and their terminators ------------===//

#include "GraphBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// An entry block's arguments get their nodes from an op that is understood.
Node *GraphBuilder::getArgumentNode(BlockArgument argument) {
  if (Node *node = getNode(argument))
    return node;
  Block *block = argument.getOwner();
  Node *node = addNode(block->isEntryBlock() ? Role::Pinned : Role::Move,
                       block->getParentOp());
  define(argument, node);
  return node;
}

void GraphBuilder::visitTerminator(Operation *op) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  for (auto [index, successor] : llvm::enumerate(op->getSuccessors())) {
    graph.hasLoops = true;
    for (BlockArgument argument : successor->getArguments()) {
      if (!retyping.affects(argument.getType()))
        continue;
      Node *node = getArgumentNode(argument);
      unsigned number = argument.getArgNumber();
      if (!branch || branch.getSuccessorOperands(index)[number] == nullptr)
        node->role = Role::Pinned;
      else
        forwarded[&op->getOpOperand(
            branch.getSuccessorOperands(index).getOperandIndex(number))] = node;
    }
  }

  bool returns = op->getNumSuccessors() == 0 &&
                 op->getParentOp() == current->op &&
                 op->getNumOperands() == current->results.size();
  for (OpOperand &operand : op->getOpOperands()) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    Node *node = returns ? current->results[operand.getOperandNumber()]
                         : forwarded.lookup(&operand);
    use(operand, node ? node : addNode(Role::Pinned, op));
  }
  if (op->getNumResults() != 0)
    defineAll(op->getResults(), addNode(Role::Pinned, op));
  llvm::SaveAndRestore freezing(isFrozen, true);
  visitRegions(op);
}

/// The operands that `op` hands on, each with the values that it can become.
static RegionBranchSuccessorMapping getFlows(RegionBranchOpInterface op) {
  RegionBranchSuccessorMapping flows;
  if (!isa<scf::ForOp, affine::AffineForOp>(*op)) {
    op.getSuccessorOperandInputMapping(flows);
    return flows;
  }
  // That leaves out the ways that a known trip count rules out, though their
  // types still have to agree.
  auto loop = cast<LoopLikeOpInterface>(*op);
  for (auto [init, yielded, argument, result] :
       llvm::zip_equal(loop.getInitsMutable(), *loop.getYieldedValuesMutable(),
                       loop.getRegionIterArgs(), op->getResults()))
    for (OpOperand *operand : {&init, &yielded})
      flows[operand] = {argument, result};
  return flows;
}

/// The values that one operand can be forwarded to share a node.
void GraphBuilder::visitRegionBranch(RegionBranchOpInterface op) {
  graph.hasLoops |= isa<LoopLikeOpInterface>(*op);
  RegionBranchSuccessorMapping mapping = getFlows(op);
  llvm::EquivalenceClasses<Value> classes;
  for (auto &inputs : llvm::make_second_range(mapping))
    for (Value input : inputs)
      classes.unionSets(input, inputs.front());

  DenseMap<Value, Node *> shared;
  auto add = [&](ValueRange values) {
    for (Value value : values) {
      if (!retyping.affects(value.getType()))
        continue;
      bool isMapped = classes.contains(value);
      Node *&node = shared[isMapped ? classes.getLeaderValue(value) : value];
      if (!node)
        node = addNode(isMapped ? Role::Move : Role::Pinned, op);
      define(value, node);
    }
  };
  add(op->getResults());
  for (Region &region : op->getRegions())
    if (!region.empty())
      add(region.getArguments());

  for (auto &[operand, inputs] : mapping)
    if (!inputs.empty() && retyping.affects(operand->get().getType()))
      forwarded[operand] = getNode(inputs.front());
  for (OpOperand &operand : op->getOpOperands())
    if (retyping.affects(operand.get().getType())) {
      Node *node = forwarded.lookup(&operand);
      use(operand, node ? node : addNode(Role::Pinned, op));
    }
  visitRegions(op);
}

/// Each region combines two values of the type that the loop returns.
void GraphBuilder::visitReduce(Operation *op) {
  for (auto [operand, region] :
       llvm::zip(op->getOpOperands(), op->getRegions())) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    Node *node = forwarded.lookup(&operand);
    if (!node)
      node = addNode(Role::Pinned, op);
    use(operand, node);
    defineAll(region.getArguments(), node);
    forwarded[&region.front().getTerminator()->getOpOperand(0)] = node;
  }
  visitRegions(op);
}

/// A mask's region has no room for conversions, so it shares the node of the op
/// inside it.
bool GraphBuilder::visitMask(Operation *op) {
  auto mask = dyn_cast<vector::MaskingOpInterface>(op);
  Operation *masked = mask ? mask.getMaskableOp() : nullptr;
  if (!masked)
    return false;
  visit(masked);
  for (auto [result, inner] : llvm::zip(op->getResults(), masked->getResults()))
    if (Node *node = getNode(inner)) {
      // Calibration records the range on the mask, so that value comes first.
      graph.laterValues.emplace_back(std::exchange(node->value, {}), node);
      define(result, node);
      useAll(op, node, Effect::Carry);
    }
  return true;
}
