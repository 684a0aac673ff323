//===- Apply.cpp - Changing the IR as the graph says ----------------------===//

#include "Contractions.h"
#include "Conversions.h"
#include "Graph.h"
#include "Recipes.h"
#include "Repairs.h"
#include "Sentinels.h"
#include "scalpel/Support/Erasure.h"
#include "scalpel/Support/Prefetcher.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

namespace {
/// Converts values where an edge's ends differ, once for each form.
class EdgeConverter {
public:
  EdgeConverter(RewriterBase &rewriter, const Retyping &retyping)
      : rewriter(rewriter), retyping(retyping) {}

  void convertEdge(const Edge &edge);

  DenseMap<Operation *, SmallVector<ExtraInput, 1>> extraInputs;
  /// The producers of tensors that an empty one has stood in for.
  OpList bypassed;

private:
  Value createConversion(const Edge &edge);
  Value addScaleArgument(BlockArgument argument, const Form &form);

  RewriterBase &rewriter;
  const Retyping &retyping;
  DenseMap<std::pair<Value, const Form *>, Value> conversions;
};
} // namespace

/// Gives the linalg body that reads `argument` the scale of its channel.
Value EdgeConverter::addScaleArgument(BlockArgument argument,
                                      const Form &form) {
  Block *body = argument.getOwner();
  auto op = cast<linalg::LinalgOp>(body->getParentOp());
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Value scales = createScales(rewriter, op.getLoc(), form, retyping.from);
  AffineMap map = op.getIndexingMapsArray()[argument.getArgNumber()];
  SmallVector<ExtraInput, 1> &extra = extraInputs[op];
  unsigned position = op.getNumDpsInputs() + extra.size();
  extra.push_back({scales, map.getSubMap(form.grid->axis)});
  rewriter.modifyOpInPlace(op, [&] {
    body->insertArgument(position, getElementTypeOrSelf(scales), op.getLoc());
  });
  return body->getArgument(position);
}

static bool isTosa(Operation *op) {
  return op && isa_and_present<tosa::TosaDialect>(op->getDialect());
}

Value EdgeConverter::createConversion(const Edge &edge) {
  Value value = edge.use->get();
  Location location = value.getLoc();
  Endpoint from = {*edge.getOffered()}, to = {*edge.getWanted()};
  if (!isa<ShapedType>(value.getType()) && from.form.grid &&
      from.form.grid->isPerChannel())
    from.scale = addScaleArgument(cast<BlockArgument>(value), from.form);
  // A program in TOSA should stay in TOSA, which has no cast from f16 to bf16.
  if (!retyping.quantizes() && !retyping.keepsWidth() &&
      (isTosa(value.getDefiningOp()) || isTosa(edge.use->getOwner())))
    return tosa::CastOp::create(
        rewriter, location,
        retyping.getChanged(value.getType(), to.form.element), value);
  return convert(rewriter, location, value, from, to, retyping.from);
}

void EdgeConverter::convertEdge(const Edge &edge) {
  Value value = edge.use->get(), converted;
  Operation *user = edge.use->getOwner();
  Operation *producer = value.getDefiningOp();
  rewriter.setInsertionPoint(user);
  if (edge.isShapeOnly) {
    if (edge.getOffered()->element == edge.getWanted()->element)
      return;
    if (producer)
      bypassed.insert(producer);
    converted = createEmptyLike(rewriter, user->getLoc(), value,
                                edge.getWanted()->element);
  } else if (producer && producer->hasTrait<OpTrait::IsTerminator>()) {
    converted = createConversion(edge);
  } else {
    Value &shared = conversions[{value, edge.getWanted()}];
    if (!shared) {
      rewriter.setInsertionPointAfterValue(value);
      shared = createConversion(edge);
    }
    converted = shared;
  }
  rewriter.modifyOpInPlace(user, [&] { edge.use->set(converted); });
}

/// Sets the type of `value`, which `node` defines.
static void retypeValue(RewriterBase &rewriter, Value value, const Node &node,
                        const Retyping &retyping) {
  if (node.role == Role::Recipe || node.form->element == retyping.from)
    return;
  Type type = retyping.getChanged(value.getType(), node.form->element);
  Operation *owner = value.getDefiningOp();
  rewriter.modifyOpInPlace(owner ? owner
                                 : value.getParentBlock()->getParentOp(),
                           [&] { value.setType(type); });
}

static void recordGrids(const Function &function) {
  auto record = [&](SmallVectorImpl<DictionaryAttr> &attrs,
                    ArrayRef<Node *> nodes) {
    for (auto [attr, node] : llvm::zip(attrs, nodes))
      if (const Grid *grid = node ? node->form->grid : nullptr)
        attr = withQuantization(function.op->getContext(), attr,
                                {grid->scales[0], grid->zeroPoint});
  };
  FunctionOpInterface interface = function.interface;
  SmallVector<DictionaryAttr> argumentAttrs, resultAttrs;
  interface.getAllArgAttrs(argumentAttrs);
  interface.getAllResultAttrs(resultAttrs);
  record(argumentAttrs, function.arguments);
  record(resultAttrs, function.results);
  interface.setAllArgAttrs(argumentAttrs);
  interface.setAllResultAttrs(resultAttrs);
}

static TypeAttr getNewSignature(const Function &function,
                                const Retyping &retyping) {
  auto retypeAll = [&](ArrayRef<Type> old, ArrayRef<Node *> nodes) {
    SmallVector<Type> types(old);
    for (auto [type, node] : llvm::zip(types, nodes))
      if (node && !node->isOld)
        type = retyping.getChanged(type, retyping.to);
    return types;
  };
  FunctionOpInterface interface = function.interface;
  return TypeAttr::get(interface.cloneTypeWith(
      retypeAll(interface.getArgumentTypes(), function.arguments),
      retypeAll(interface.getResultTypes(), function.results)));
}

static void retypeSignatures(RewriterBase &rewriter, const Graph &graph) {
  // What each signature becomes if no part of it keeps the old type.
  DenseMap<Type, TypeAttr> wholly;
  for (const Function &function : graph.functions) {
    bool hasNew = false, hasOld = false, hasGrids = false;
    for (ArrayRef<Node *> nodes :
         {ArrayRef(function.arguments), ArrayRef(function.results)})
      for (Node *node : nodes)
        if (node) {
          (node->isOld ? hasOld : hasNew) = true;
          hasGrids |= node->form->grid != nullptr;
        }
    if (!hasNew)
      continue;
    FunctionOpInterface interface = function.interface;
    TypeAttr own;
    TypeAttr &type = hasOld ? own : wholly[interface.getFunctionType()];
    if (!type)
      type = getNewSignature(function, graph.retyping);
    rewriter.modifyOpInPlace(function.op, [&] {
      interface.setFunctionTypeAttr(type);
      if (hasGrids)
        recordGrids(function);
    });
  }
}

static void retypeGlobal(RewriterBase &rewriter, const Node &node) {
  auto global = cast<ml_program::GlobalOp>(node.op);
  rewriter.modifyOpInPlace(global, [&] {
    global.setType(withElement(global.getType(), node.form->element));
    if (node.constant)
      global.setValueAttr(convertConstant(node.constant, *node.form));
    if (const Grid *grid = node.form->grid;
        grid && global.getIsMutable() && !grid->isPerChannel())
      global->setDiscardableAttrs(withQuantization(
          global.getContext(), global->getDiscardableAttrDictionary(),
          {grid->scales[0], grid->zeroPoint}));
  });
}

void retype::applyGraph(RewriterBase &rewriter, Graph &graph) {
  const Retyping &retyping = graph.retyping;
  OpBuilder::InsertionGuard guard(rewriter);
  Prefetcher ahead;
  for (Node &node : graph.nodes) {
    if (!node.value)
      continue;
    ahead.reachValue(node.value);
    retypeValue(rewriter, node.value, node, retyping);
  }
  for (auto [value, node] : graph.laterValues)
    retypeValue(rewriter, value, *node, retyping);
  rebuildRecipes(rewriter, graph);
  retypeSignatures(rewriter, graph);
  for (Node *global : graph.globals)
    if (!global->isOld)
      retypeGlobal(rewriter, *global);

  EdgeConverter converter(rewriter, retyping);
  for (Edge &edge : graph.edges)
    if (edge.use && edge.getOffered() != edge.getWanted())
      converter.convertEdge(edge);

  // Only now may ops be replaced, since edges point at their operands.
  ErasureGuard erasures(rewriter, {&converter.bypassed});
  roundSentinels(rewriter, graph);
  for (auto [op, node] : graph.repairs)
    repairOp(rewriter, op, node, converter.extraInputs.lookup(op), retyping);
  for (const Contraction &contraction : graph.contractions)
    if (!contraction.inputs[0]->to->isOld)
      repairContraction(rewriter, contraction);
  while (Operation *producer = converter.bypassed.takeFirst())
    eraseUnusedProducers(rewriter, producer->getResults());
}
