//===- PlainOps.cpp - Ops whose operands and results have one form --------===//

#include "GraphBuilder.h"
#include "Recipes.h"
#include "Repairs.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Support/SaveAndRestore.h"

#include <thread>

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

/// The constant that `value` comes from by casts and rearrangements, or null.
static Attribute findConstant(Value value, SemanticsTable &table) {
  // The limit keeps a long chain from being followed once for each user.
  for (int step = 0; step < 8; ++step) {
    Operation *op = lookThroughBody(value).getDefiningOp();
    if (!op)
      return {};
    if (Attribute attr = getConstantValue(op))
      return attr;
    if (!isRearrangement(op) && table.get(op).kind != Semantics::Cast)
      return {};
    value = op->getOperand(0);
  }
  return {};
}

Effect GraphBuilder::getEffect(const Semantics &semantics, OpOperand &operand) {
  if (bodyAccumulates && semantics.adds)
    return Effect::Sum;
  bool isFirst = operand.getOperandNumber() == 0;
  Effect effect = isFirst ? semantics.first : semantics.rest;
  if (effect != Effect::Product && effect != Effect::Divisor)
    return effect;
  Value other = operand.getOwner()->getOperand(isFirst ? 1 : 0);
  if (!findConstant(other, table))
    return effect;
  return effect == Effect::Product ? Effect::Mix : Effect::Reciprocal;
}

/// Asks the op's verifier, once for each combination of element types.
bool GraphBuilder::acceptsNewType(Operation *op, bool inResults) {
  // The verifier would compare the new type with the old bounds.
  if (isa<tosa::ClampOp>(op) || op->getNumRegions() != 0 || !op->isRegistered())
    return true;
  std::optional<Attribute> accumulator = op->getInherentAttr(kAccumulatorName);
  SmallVector<const void *, 8> key = {
      op->getName().getAsOpaquePointer(),
      accumulator.value_or(nullptr).getAsOpaquePointer()};
  for (ValueRange values : {ValueRange(op->getOperands()), {op->getResults()}})
    for (Value value : values)
      key.push_back(getElement(value.getType()).getAsOpaquePointer());
  auto [verdict, isNew] = verdicts.try_emplace(key);
  if (!isNew)
    return verdict->second;

  SmallVector<Value> values(op->getOperands());
  if (inResults)
    llvm::append_range(values, op->getResults());
  llvm::erase_if(
      values, [&](Value value) { return !retyping.affects(value.getType()); });
  auto setElements = [&](Type element) {
    for (Value value : values)
      value.setType(withElement(value.getType(), element));
  };
  // The handler also hears the diagnostics of other threads.
  ScopedDiagnosticHandler silence(
      op->getContext(), [self = std::this_thread::get_id()](Diagnostic &) {
        return success(std::this_thread::get_id() == self);
      });
  setElements(retyping.to);
  retypeAccumulator(op, retyping);
  verdict->second = succeeded(op->getName().verifyInvariants(op));
  setElements(retyping.from);
  if (accumulator)
    op->setAttr(kAccumulatorName, *accumulator);
  return verdict->second;
}

/// Gives one node to the op's operands and results, and to the values that
/// enter and leave its regions.
Node *GraphBuilder::tieTogether(Operation *op, const Semantics &semantics) {
  Role role = getRole(semantics.kind);
  bool isAccumulating = bodyAccumulates && semantics.kind != Semantics::Move;
  if (isAccumulating && role != Role::Pinned)
    role = getRole(Semantics::Sum);
  Node *node = addNode(role, op);
  // A lookup in a table of weights should not make the table wide.
  if (!isa<tensor::ExtractOp>(op))
    node->body = body;
  node->adds = semantics.adds;
  node->scales = semantics.scales;
  node->needsDigits = semantics.needsDigits;
  for (OpOperand &operand : op->getOpOperands())
    if (retyping.affects(operand.get().getType()))
      use(operand, node, getEffect(semantics, operand))->absorbed =
          semantics.absorbed;
  defineAll(op->getResults(), node);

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

static bool isMemory(Type type) { return isa<BaseMemRefType>(type); }

void GraphBuilder::visitOpaque(Operation *op) {
  if (!isFrozen && graph.explains && touchesOldType(op)) {
    if (Operation *callee = calls.getCallee(op))
      graph.miss(op, "the call converts, because ", SymbolRefAttr::get(callee),
                 " keeps its signature");
    else
      graph.miss(op, "'", op->getName(), "' keeps ", retyping.from,
                 ": it works on bits or memory, or is not known to accept "
                 "another type");
  }
  llvm::SaveAndRestore freezing(isFrozen, true);
  if (touchesOldType(op)) {
    bool usesMemory = llvm::any_of(op->getOperandTypes(), isMemory) ||
                      llvm::any_of(op->getResultTypes(), isMemory);
    if (usesMemory && !memory)
      memory = addNode(Role::Pinned, op);
    Node *node = usesMemory ? memory : addNode(Role::Pinned, op);
    useAll(op, node, usesMemory ? Effect::Carry : Effect::Sum);
    defineAll(op->getResults(), node);
  }
  visitRegions(op);
}

void GraphBuilder::visitConstant(Operation *op, Attribute attr) {
  bool hasData = isConvertible(attr);
  if (!hasData && !isFrozen)
    graph.miss(op,
               "the constant has no dense data to convert, so "
               "it stays ",
               retyping.from);
  Node *node = addNode(hasData ? Role::Recipe : Role::Pinned, op);
  auto sparse = dyn_cast<SparseElementsAttr>(attr);
  node->constant = sparse ? sparse.getValues() : attr;
  define(op->getResult(0), node);
}

/// Whether the cast `op` reads integers that `to` may not hold.
static bool readsLargerIntegers(Operation *op, Type to) {
  Type source = getElementTypeOrSelf(op->getOperand(0));
  if (!source.isInteger())
    return false;
  unsigned bits = source.getIntOrFloatBitWidth();
  if (!isa<arith::ExtUIOp, arith::UIToFPOp>(op))
    --bits;
  return (to.isF16() || to.isInteger()) && bits >= to.getIntOrFloatBitWidth();
}

void GraphBuilder::visitCast(Operation *op) {
  OpOperand &source = op->getOpOperand(0);
  Value result = op->getResult(0);
  bool reads = retyping.affects(source.get().getType());
  bool makes = retyping.affects(result.getType());
  // A sign-extended value has other unsigned bits.
  bool isUnsigned =
      reads ? isa<arith::ExtUIOp, arith::UIToFPOp, arith::IndexCastUIOp>(op)
            : isa<arith::FPToUIOp>(op);
  // Even in a caller, a cast goes away if a conversion would undo it.
  bool undoes = reads ? getElementTypeOrSelf(result) == retyping.to &&
                            isa<arith::TruncFOp, arith::TruncIOp, arith::ExtFOp,
                                arith::ExtSIOp, tosa::CastOp>(op)
                      : getElementTypeOrSelf(source.get()) == retyping.to &&
                            !retyping.widens() && !isa<arith::ExtUIOp>(op);
  llvm::SaveAndRestore freezing(
      isFrozen, isExcepted || (isFrozen && !undoes) || isUnsigned ||
                    retyping.quantizes() || (reads && makes));

  Node *node = nullptr;
  if (makes) {
    node = addNode(Role::Recipe, op);
    node->constant = findConstant(source.get(), table);
    node->isWideCast = !node->constant && readsLargerIntegers(op, retyping.to);
    define(result, node);
  }
  // Otherwise the cast takes its operand in whichever form that has.
  Node *reader = getNode(source.get());
  if (reads && (isFrozen || getRecipe(source.get()))) {
    reader = node ? node : addNode(Role::Move, op);
    use(source, reader);
  }
  if (reader && !retyping.from.isInteger() &&
      getElementTypeOrSelf(result).isInteger())
    reader->needsDigits = true;
  if (reads && !isFrozen)
    graph.repairs.emplace_back(op, nullptr);
}

bool GraphBuilder::visitRearrangement(Operation *op) {
  if (isFrozen || !isRearrangement(op))
    return false;
  Node *source = getRecipe(op->getOperand(0));
  if (!source)
    return false;
  Node *node = addNode(Role::Recipe, op);
  node->constant = source->constant;
  use(op->getOpOperand(0), node);
  if (isa<linalg::LinalgOp>(op))
    use(op->getOpOperand(1), node)->isShapeOnly = true;
  define(op->getResult(0), node);
  return true;
}

/// Whether `op` is `(x + y) - y`, which is no larger than `x`.
static bool undoesAddition(Operation *op) {
  if (!isa<arith::SubFOp, arith::SubIOp>(op))
    return false;
  Operation *sum = op->getOperand(0).getDefiningOp();
  return isa_and_present<arith::AddFOp, arith::AddIOp>(sum) &&
         sum->getOperand(1) == op->getOperand(1);
}

void GraphBuilder::visitPlain(Operation *op) {
  if (Attribute attr = getConstantValue(op))
    return visitConstant(op, attr);
  if (isa<tensor::EmptyOp>(op))
    return define(op->getResult(0), addNode(Role::Recipe, op));
  if (isa<tensor::DimOp, tensor::RankOp>(op) || visitRearrangement(op))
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

  Semantics semantics = table.get(op);
  bool isGeneric =
      !genericOps.empty() && genericOps.contains(op->getName().getStringRef());
  if (isGeneric) {
    semantics = {Semantics::Move, Effect::Sum, Effect::Sum};
    semantics.isChoosy = true;
  }
  if (semantics.kind == Semantics::Cast)
    return visitCast(op);
  if (semantics.kind == Semantics::Opaque)
    return visitOpaque(op);
  if (retyping.quantizes() && !isFrozen && touchesOldType(op) &&
      (semantics.kind == Semantics::Convolution ||
       semantics.kind == Semantics::Matmul))
    graph.miss(op, "'", op->getName(), "' computes in ", retyping.from,
               ": lower it to linalg to compute on integers");

  Role role = getRole(semantics.kind);
  bool sumsWide = semantics.kind == Semantics::Matmul &&
                  role == Role::Boundary && !retyping.narrowAccumulators;
  bool isRejected = semantics.isChoosy && !isFrozen && role != Role::Pinned &&
                    role != Role::Sensitive && !acceptsNewType(op, !sumsWide);
  if (isRejected)
    graph.miss(op, "'", op->getName(), "' keeps ", retyping.from,
               ": its verifier rejects ", retyping.to);
  llvm::SaveAndRestore freezing(isFrozen, isFrozen || isRejected);

  if (sumsWide) {
    Node *inputs = addNode(role, op), *sum = addNode(Role::Accumulator, op);
    useAll(op, inputs, Effect::Sum);
    inform(inputs, sum, Effect::Carry);
    return defineAll(op->getResults(), sum);
  }

  bool undoes = undoesAddition(op);
  if (undoes)
    semantics.absorbed = kHuge;
  Node *node = tieTogether(op, semantics);
  node->isGeneric = isGeneric;
  if (isa<tensor::CastOp, tensor::ReshapeOp>(op) &&
      (isa<UnrankedTensorType>(op->getOperand(0).getType()) ||
       isa<UnrankedTensorType>(op->getResult(0).getType())))
    graph.unrankedMoves.push_back(node);
  node->isClamp = isa<tosa::ClampOp>(op);
  if (undoes)
    if (Node *term = getNode(op->getOperand(0).getDefiningOp()->getOperand(0)))
      inform(term, node, Effect::Carry);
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
