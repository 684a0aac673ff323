//===- LinalgOps.cpp - Structured ops -------------------------------------===//
//
// A body can convert its own scalars, so a linalg op reads each input in the
// form that it has, and writes each output in the form that its users want.
//
//===----------------------------------------------------------------------===//

#include "GraphBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

Edge *GraphBuilder::useInLinalg(linalg::LinalgOp op, OpOperand &operand,
                                Node *node, Effect effect) {
  Edge *edge = use(operand, node, effect);
  Block *block = op.getBlock();
  unsigned number = operand.getOperandNumber();
  bool isRead = number < block->getNumArguments() &&
                !block->getArgument(number).use_empty();
  edge->isShapeOnly = !isRead &&
                      isa<RankedTensorType>(operand.get().getType()) &&
                      (op.isDpsInput(&operand) ||
                       op.getMatchingIndexingMap(&operand).isPermutation());
  return edge;
}

/// What a reduction by `semantics` leaves behind of the value it starts from.
static Misfits getIdentity(const Semantics &semantics) {
  return semantics.rest == Effect::Maximum   ? kHugeNegative
         : semantics.rest == Effect::Minimum ? kHugePositive
                                             : 0;
}

void GraphBuilder::visitNamed(linalg::LinalgOp op, const Semantics &semantics) {
  Node *node = addComputation(getRole(semantics.kind), op, semantics);
  bool pools = op.getNumReductionLoops() > 0;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    BlockArgument argument = op.getMatchingBlockArgument(&operand);
    Effect effect = Effect::Carry;
    if (!argument.use_empty() && !pools)
      effect = getEffect(semantics, *argument.use_begin());
    Edge *edge = useInLinalg(op, operand, node, effect);
    // A window holds some data besides its padding.
    auto pad = operand.get().getDefiningOp<tensor::PadOp>();
    Node *unpadded = pad ? getNode(pad.getSource()) : nullptr;
    if (pools && (op.isDpsInit(&operand) || unpadded))
      edge->absorbed = getIdentity(semantics);
    if (pools && unpadded)
      inform(unpadded, node);
  }
  defineAll(op->getResults(), node);
  graph.repairs.emplace_back(op, node);
}

/// For an op whose body is replaced: a named contraction or sum pooling, or any
/// contraction on integers.
void GraphBuilder::visitContraction(linalg::LinalgOp op) {
  bool staysWide = !retyping.widens() && !retyping.narrowAccumulators;
  Node *sum = addNode(staysWide ? Role::Accumulator : Role::Boundary, op);
  Contraction contraction{op, {}, nullptr};
  for (OpOperand &operand : op->getOpOperands()) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    if (op.isDpsInit(&operand)) {
      contraction.init = use(operand, sum, Effect::Sum);
      continue;
    }
    Node *input = addNode(Role::Boundary, op);
    Edge *edge = useInLinalg(op, operand, input, Effect::Sum);
    inform(input, sum);
    if (retyping.quantizes())
      contraction.inputs[operand.getOperandNumber()] = edge;
  }
  defineAll(op->getResults(), sum);
  if (!retyping.quantizes())
    graph.repairs.emplace_back(op, nullptr);
  else if (!isFrozen)
    graph.contractions.push_back(contraction);
}

void GraphBuilder::visitBodyOutput(linalg::LinalgOp op, OpOperand &init,
                                   bool isContraction) {
  Block *block = op.getBlock();
  unsigned number = init.getOperandNumber();
  OpOperand &yielded =
      block->getTerminator()->getOpOperand(number - op.getNumDpsInputs());
  BlockArgument argument;
  if (number < block->getNumArguments())
    argument = block->getArgument(number);

  bool reduces = argument && op.getNumReductionLoops() > 0;
  bool accumulates =
      reduces && llvm::any_of(argument.getUsers(), [&](Operation *user) {
        Semantics semantics = table.get(user);
        return (semantics.kind > Semantics::Order || semantics.isGeneric) &&
               !isa<arith::CmpFOp, arith::CmpIOp>(user);
      });
  Role role = accumulates ? getRole(Semantics::Sum) : Role::Move;
  if (isContraction && role == Role::Sensitive)
    role = Role::Accumulator;
  bodyAccumulates |= accumulates;

  Node *node = addNode(role, op);
  node->reduces = reduces;
  Edge *edge = useInLinalg(op, init, node, Effect::Carry);
  if (Operation *combiner = yielded.get().getDefiningOp(); combiner && reduces)
    edge->absorbed = getIdentity(table.get(combiner));
  define(op.getTiedOpResult(&init), node);
  if (argument)
    define(argument, node);
  forwarded[&yielded] = node;
}

static bool isLoneNumber(Attribute constant) {
  std::optional<Elements> elements = Elements::get(constant);
  return elements && elements->isSplat();
}

void GraphBuilder::visitBody(linalg::LinalgOp op, bool isContraction) {
  llvm::SaveAndRestore<Operation *> entering(body, op);
  llvm::SaveAndRestore accumulating(bodyAccumulates, false);
  for (OpOperand &operand : op->getOpOperands()) {
    if (!retyping.affects(operand.get().getType()))
      continue;
    if (op.isDpsInit(&operand)) {
      visitBodyOutput(op, operand, isContraction);
      continue;
    }
    Node *node = getNode(operand.get());
    // The argument has its operand's form, if that is a tensor's one form.
    if (!node || node->role == Role::Recipe || isFrozen || isContraction ||
        op.isScalar(&operand)) {
      node = addNode(isContraction ? Role::Boundary : Role::Move, op);
      Edge *edge = useInLinalg(op, operand, node,
                               isContraction ? Effect::Sum : Effect::Carry);
      // Half the bytes are worth a bias's last bits. A shared scale is not, and
      // a lone number has no bytes to save.
      if (retyping.quantizes() || (!isContraction && !edge->isShapeOnly &&
                                   isLoneNumber(findConstant(operand.get()))))
        setBody(node, op);
    }
    define(op.getMatchingBlockArgument(&operand), node);
  }
  visitRegions(op);
  if (retyping.quantizes() && !isFrozen)
    graph.repairs.emplace_back(op, nullptr);
}

/// Whether the named op is a sum that casts each input to the type of its
/// output, and can go on doing so when only some of them change.
static bool sumsMixedTypes(linalg::LinalgOp op, const Retyping &retyping) {
  if (retyping.quantizes() || op.getNumReductionLoops() == 0 ||
      castsUnsigned(op))
    return false;
  // Its builder has no cast between f16 and bf16.
  auto clashes = [&](OpOperand &operand) {
    auto type = dyn_cast<FloatType>(getElementTypeOrSelf(operand.get()));
    return type && type != retyping.to &&
           type.getWidth() == retyping.to.getIntOrFloatBitWidth() &&
           (type != retyping.from || op.isDpsInit(&operand));
  };
  return llvm::none_of(op->getOpOperands(), clashes) &&
         llvm::all_of(op.getBlock()->without_terminator(),
                      [](Operation &inner) {
                        return isa<arith::AddFOp, arith::MulFOp, arith::ExtFOp,
                                   arith::AddIOp, arith::SubIOp, arith::MulIOp,
                                   arith::ExtSIOp>(inner);
                      });
}

/// A named op is as demanding as the most demanding op of its body.
static Semantics describeNamed(linalg::LinalgOp op, SemanticsTable &table) {
  Semantics semantics = {Semantics::Move, Effect::Carry, Effect::Carry};
  for (Operation &inner : op.getBlock()->without_terminator())
    if (!inner.hasTrait<OpTrait::ConstantLike>())
      if (Semantics found = table.get(&inner); found.kind >= semantics.kind)
        semantics = found;
  if (semantics.kind == Semantics::Arithmetic && op.getNumReductionLoops() > 0)
    return {Semantics::Sum, Effect::Sum, Effect::Sum};
  return semantics;
}

void GraphBuilder::visitLinalg(linalg::LinalgOp op) {
  if (!touchesOldType(op)) {
    llvm::SaveAndRestore freezing(isFrozen, isFrozen || isNamed(op));
    return visitBody(op, /*isContraction=*/false);
  }
  if (visitRearrangement(op))
    return;

  bool contracts = isContraction(op);
  // With three ops, the body has no casts.
  if (retyping.quantizes() && contracts &&
      retyping.to.getIntOrFloatBitWidth() <= 16 &&
      op.getBlock()->getOperations().size() == 3)
    return visitContraction(op);
  if (!isNamed(op))
    return visitBody(op, contracts && !retyping.quantizes());
  if (sumsMixedTypes(op, retyping))
    return visitContraction(op);

  Semantics semantics = describeNamed(op, table);
  bool isRigid = semantics.kind >= Semantics::WidthBound;
  if (isRigid || (retyping.quantizes() &&
                  (semantics.kind > Semantics::Order || castsUnsigned(op)))) {
    llvm::SaveAndRestore freezing(isFrozen, isFrozen || isRigid);
    return visitBody(op, /*isContraction=*/false);
  }
  visitNamed(op, semantics);
}
