//===- GraphBuilder.cpp - Functions and control flow ----------------------===//

#include "GraphBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

GraphBuilder::GraphBuilder(Graph &graph, CallIndex &calls)
    : graph(graph), retyping(graph.retyping), calls(calls),
      excepted(llvm::from_range, retyping.except),
      genericOps(llvm::from_range, retyping.genericOps) {}

Node *GraphBuilder::addNode(Role role, Operation *op) {
  unsigned id = graph.nodes.size();
  graph.nodes.push_back({isFrozen ? Role::Pinned : role, op, id});
  return &graph.nodes.back();
}

void GraphBuilder::define(Value value, Node *node) {
  nodes[value.getAsOpaquePointer()] = node;
  graph.definitions.emplace_back(value, node);
  if (!node->value)
    node->value = value;
  node->isShaped |= value.getType() != retyping.from;
}

Edge *GraphBuilder::use(OpOperand &operand, Node *node, Effect effect) {
  node->isShaped |= operand.get().getType() != retyping.from;
  graph.edges.push_back({&operand, getNode(operand.get()), node, effect});
  return &graph.edges.back();
}

void GraphBuilder::inform(Node *from, Node *to, Effect effect) {
  graph.edges.push_back({nullptr, from, to, effect});
}

void GraphBuilder::defineAll(ValueRange values, Node *node) {
  for (Value value : values)
    if (retyping.affects(value.getType()))
      define(value, node);
}

void GraphBuilder::useAll(Operation *op, Node *node, Effect effect) {
  for (OpOperand &operand : op->getOpOperands())
    if (retyping.affects(operand.get().getType()))
      use(operand, node, effect);
}

bool GraphBuilder::touchesOldType(Operation *op) const {
  auto affected = [&](Type type) { return retyping.affects(type); };
  return llvm::any_of(op->getResultTypes(), affected) ||
         llvm::any_of(op->getOperandTypes(), affected);
}

Node *GraphBuilder::getRecipe(Value value) const {
  Node *node = getNode(value);
  return node && node->role == Role::Recipe ? node : nullptr;
}

void GraphBuilder::addSignature(FunctionOpInterface function, bool changes) {
  auto add = [&](Type type) -> Node * {
    if (!retyping.affects(type))
      return nullptr;
    // A scalar has no recorded range.
    bool isShaped = type != retyping.from;
    bool isNew = changes && (isShaped || !retyping.quantizes());
    Node *node = addNode(isNew ? Role::Boundary : Role::Pinned, function);
    node->isShaped = isShaped;
    node->isSignature = true;
    return node;
  };
  Signature &signature = graph.signatures[function];
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (Node *node = signature.arguments.emplace_back(add(type)))
      define(function.getArgument(index), node);
  for (Type type : function.getResultTypes())
    signature.results.push_back(add(type));
}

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

void GraphBuilder::visitRegions(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      for (BlockArgument argument : block.getArguments())
        if (retyping.affects(argument.getType()))
          getArgumentNode(argument);
      for (Operation &inner : block)
        visit(&inner);
    }
}

/// Whether `type` can hold elements that retyping does not reach.
static bool isOpaque(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor ? isa<VectorType>(tensor.getElementType())
                : isa<BaseMemRefType>(type);
}

void GraphBuilder::visit(Operation *op) {
  // A nested function is read when its turn comes.
  if (op->getNumRegions() != 0 && graph.signatures.contains(op))
    return;
  if (op->getNumRegions() == 0 && op->getNumSuccessors() == 0 &&
      !touchesOldType(op))
    return;
  bool isListed = !excepted.empty() && excepted.contains(op);
  llvm::SaveAndRestore excepting(isExcepted, isExcepted || isListed);
  llvm::SaveAndRestore freezing(isFrozen, isFrozen || isListed);

  if (op->getNumSuccessors() != 0 ||
      (op->getNumResults() == 0 && op->getNumRegions() == 0 &&
       !op->getNextNode() && op->mightHaveTrait<OpTrait::IsTerminator>()))
    return visitTerminator(op);

  // Another dialect's region op might compute on what it forwards.
  if (isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
          scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp>(op))
    return visitRegionBranch(cast<RegionBranchOpInterface>(op));
  if (calls.getCallee(op) && visitCall(cast<CallOpInterface>(op)))
    return;
  if (visitGlobalAccess(op))
    return;
  if (llvm::any_of(op->getOperandTypes(), isOpaque) ||
      llvm::any_of(op->getResultTypes(), isOpaque))
    return visitOpaque(op);
  if (op->getNumRegions() == 0)
    return visitPlain(op);
  if (isa<scf::ReduceOp>(op))
    return visitReduce(op);
  if (visitMask(op))
    return;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return visitLinalg(structured);
  visitPlain(op);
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

  const Signature *returnsFrom = nullptr;
  if (op->getNumSuccessors() == 0)
    if (auto *found = graph.signatures.find(op->getParentOp());
        found != graph.signatures.end() &&
        found->second.results.size() == op->getNumOperands())
      returnsFrom = &found->second;

  for (OpOperand &operand : op->getOpOperands()) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    Node *node = returnsFrom ? returnsFrom->results[operand.getOperandNumber()]
                             : forwarded.lookup(&operand);
    use(operand, node ? node : addNode(Role::Pinned, op));
  }
  if (op->getNumResults() != 0)
    defineAll(op->getResults(), addNode(Role::Pinned, op));
  llvm::SaveAndRestore freezing(isFrozen, true);
  visitRegions(op);
}

/// The values that one operand can be forwarded to share a node.
void GraphBuilder::visitRegionBranch(RegionBranchOpInterface op) {
  graph.hasLoops |= isa<LoopLikeOpInterface>(*op);
  RegionBranchSuccessorMapping mapping;
  op.getSuccessorOperandInputMapping(mapping);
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
      define(result, node);
      // Calibration records the range here.
      node->value = result;
      useAll(op, node, Effect::Carry);
    }
  return true;
}

bool GraphBuilder::visitCall(CallOpInterface call) {
  auto *found = graph.signatures.find(calls.getCallee(call));
  if (found == graph.signatures.end() ||
      !passesSignature(call, cast<FunctionOpInterface>(found->first)))
    return false;
  const Signature &signature = found->second;
  if (!isFrozen)
    graph.calls.emplace_back(call, found->first);
  OperandRange arguments = call.getArgOperands();
  unsigned first = arguments.empty() ? 0 : arguments.getBeginOperandIndex();
  for (OpOperand &operand : call->getOpOperands()) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    unsigned index = operand.getOperandNumber() - first;
    use(operand, index < arguments.size() ? signature.arguments[index]
                                          : addNode(Role::Pinned, call));
  }
  for (auto [result, node] : llvm::zip(call->getResults(), signature.results))
    if (node)
      define(result, node);
  return true;
}

bool GraphBuilder::visitGlobalAccess(Operation *op) {
  if (!isa<ml_program::GlobalLoadOp, ml_program::GlobalLoadConstOp,
           ml_program::GlobalStoreOp>(op))
    return false;
  auto global = dyn_cast_or_null<ml_program::GlobalOp>(
      calls.lookup(op, op->getAttrOfType<SymbolRefAttr>("global")));
  if (!global)
    return false;
  auto &[node, accesses] = globals[global];
  if (!node) {
    Attribute value = global.getValueAttr();
    bool canChange = !calls.isVisibleOutside(global) &&
                     !excepted.contains(global) &&
                     (!value || isConvertible(value));
    node = addNode(canChange ? Role::Boundary : Role::Pinned, global);
    node->constant = value;
    graph.globals.push_back(node);
  }
  accesses += !isFrozen;
  useAll(op, node, Effect::Carry);
  defineAll(op->getResults(), node);
  return true;
}

/// A global changes only if all its users do.
void GraphBuilder::pinSharedGlobals() {
  if (globals.empty())
    return;
  DenseMap<Operation *, unsigned> mentions;
  retyping.scope->walk([&](Operation *op) {
    op->getAttrDictionary().walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
      ++mentions[calls.lookup(op, name)];
      return WalkResult::skip();
    });
  });
  for (auto &[global, entry] : globals)
    if (mentions.lookup(global) != entry.second)
      entry.first->role = Role::Pinned;
}

/// The op that is read as a whole because `op` is inside it.
static Operation *getUnit(Operation *op, Operation *scope) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return function && scope->isAncestor(function) ? function : scope;
}

void GraphBuilder::build(const Targets &targets) {
  llvm::SetVector<Operation *> units(llvm::from_range,
                                     llvm::make_first_range(targets));
  for (auto &[function, target] : targets)
    if (target.signature)
      for (CallOpInterface call : calls.getCalls(function))
        units.insert(getUnit(call, retyping.scope));
  // A callee can return a constant that does not fit, or divide by one.
  for (size_t i = 0; i < units.size(); ++i)
    units[i]->walk([&](Operation *op) {
      auto callee = dyn_cast_or_null<FunctionOpInterface>(calls.getCallee(op));
      if (callee && !callee.isExternal())
        units.insert(callee);
    });

  for (Operation *unit : units)
    if (auto function = dyn_cast<FunctionOpInterface>(unit))
      addSignature(function, targets.lookup(unit).signature);
  for (Operation *unit : units) {
    isFrozen = !targets.lookup(unit).body;
    memory = nullptr;
    visitRegions(unit);
  }
  isFrozen = false;
  pinSharedGlobals();

  Node *outside = addNode(Role::Pinned, retyping.scope);
  for (Edge &edge : graph.edges) {
    if (!edge.from)
      edge.from =
          nodes.lookup_or(edge.use->get().getAsOpaquePointer(), outside);
    edge.from->outs.add(edge);
    edge.to->ins.add(edge);
  }
}

void retype::buildGraph(Graph &graph, const Targets &targets,
                        CallIndex &calls) {
  GraphBuilder(graph, calls).build(targets);
}
