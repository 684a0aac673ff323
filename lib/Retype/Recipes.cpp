//===- Recipes.cpp - Values that can be rebuilt in any form ---------------===//

#include "Recipes.h"

#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

Attribute retype::getConstantValue(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return constant.getValue();
  if (auto constant = dyn_cast<tosa::ConstOp>(op))
    return constant.getValues();
  return {};
}

static void setConstantValue(Operation *op, Attribute value) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    constant.setValueAttr(cast<TypedAttr>(value));
  else
    cast<tosa::ConstOp>(op).setValuesAttr(cast<ElementsAttr>(value));
}

static bool keepsElementOrder(Operation *op) {
  return isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp, tensor::CastOp>(
      op);
}

bool retype::isRearrangement(Operation *op) {
  if (keepsElementOrder(op) || isa<tensor::ExtractSliceOp, tensor::SplatOp>(op))
    return true;
  if (op->getNumRegions() != 1 || op->getNumResults() != 1)
    return false;
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  return structured && isPureCopy(structured);
}

Attribute retype::findConstant(Value value,
                               function_ref<bool(Operation *)> isPassed) {
  // The limit keeps a long chain from being followed once for each user.
  for (int step = 0; step < 8; ++step) {
    Operation *op = lookThroughBody(value).getDefiningOp();
    if (!op)
      return {};
    if (Attribute attr = getConstantValue(op))
      return attr;
    if (!isRearrangement(op) && !isPassed(op))
      return {};
    value = op->getOperand(0);
  }
  return {};
}

std::optional<int64_t> retype::getStride(ShapedType type, unsigned axis) {
  ArrayRef<int64_t> inner = type.getShape().drop_front(axis + 1);
  if (ShapedType::isDynamicShape(inner) || llvm::is_contained(inner, 0))
    return std::nullopt;
  return ShapedType::getNumElements(inner);
}

/// The stride in the first operand of `op` of channels in its result.
static std::optional<int64_t> stepBack(Operation *op, int64_t stride,
                                       int64_t count) {
  if (keepsElementOrder(op))
    return stride;
  auto copy = dyn_cast<linalg::LinalgOp>(op);
  auto source = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
  if (!copy || !source)
    return std::nullopt;
  auto type = cast<ShapedType>(op->getResult(0).getType());
  SmallVector<AffineMap> maps = copy.getIndexingMapsArray();
  for (auto [axis, loop] : llvm::enumerate(maps[1].getResults()))
    if (type.getDimSize(axis) == count && getStride(type, axis) == stride)
      if (std::optional<unsigned> found = maps[0].getResultPosition(loop))
        return getStride(source, *found);
  return std::nullopt;
}

static Edge *getIngredient(const Node &recipe) {
  for (Edge &edge : recipe.ins)
    if (!edge.isShapeOnly)
      return &edge;
  return nullptr;
}

std::optional<int64_t> retype::traceChannels(const Node &recipe, int64_t stride,
                                             int64_t count) {
  std::optional<int64_t> found = stride;
  for (const Node *node = &recipe; found && getIngredient(*node);
       node = getIngredient(*node)->from)
    found = stepBack(node->op, *found, count);
  return found;
}

Value retype::createEmptyLike(OpBuilder &builder, Location location, Value like,
                              Type element) {
  return tensor::EmptyOp::create(
      builder, location, withElement(like.getType(), element),
      tensor::createDynamicDimValues(builder, location, like));
}

namespace {
class Rebuilder {
public:
  Rebuilder(RewriterBase &rewriter, Graph &graph)
      : rewriter(rewriter), graph(graph) {}

  void rebuild(Node &recipe);

private:
  Attribute getConverted(Attribute constant, const Form *form);
  void setForm(Node &recipe, Operation *op, const Form *form);

  RewriterBase &rewriter;
  Graph &graph;
  /// Many ops can share one attribute.
  DenseMap<std::pair<Attribute, const Form *>, Attribute> converted;
};
} // namespace

Attribute Rebuilder::getConverted(Attribute constant, const Form *form) {
  if (std::optional<Elements> data = Elements::get(constant);
      data && data->isSmall())
    return data->convert(
        *form, graph.retyping.getChanged(data->getType(), form->element));
  Attribute &value = converted[{constant, form}];
  if (!value)
    value = convertConstant(constant, *form);
  return value;
}

/// Gives `form` to `op`, which is the recipe's op or a copy of it.
void Rebuilder::setForm(Node &recipe, Operation *op, const Form *form) {
  for (Edge &original : recipe.ins) {
    Edge *edge = &original;
    if (op != recipe.op) {
      // This puts the new edge where the loop does not come again.
      edge = &graph.edges.emplace_back(original);
      edge->use = &op->getOpOperand(original.use->getOperandNumber());
      edge->from->outs.add(*edge);
    }
    edge->wanted = form;
    if (edge->isShapeOnly)
      edge->wanted = graph.getForm(form->element);
    else if (form->channelStride)
      edge->wanted = graph.getForm(
          form->element, form->grid,
          *stepBack(op, form->channelStride, form->grid->scales.size()));
  }
  if (form->element == graph.retyping.from)
    return;

  rewriter.modifyOpInPlace(op, [&] {
    if (Attribute old = getConstantValue(op))
      setConstantValue(op, getConverted(old, form));
    else if (!recipe.ins.first)
      graph.repairs.emplace_back(op, nullptr);
    Value result = op->getResult(0);
    result.setType(graph.retyping.getChanged(result.getType(), form->element));
    for (Region &region : op->getRegions())
      for (BlockArgument argument : region.getArguments())
        argument.setType(form->element);
  });
}

void Rebuilder::rebuild(Node &recipe) {
  // Without data, only the type matters.
  auto getForm = [&](const Edge &edge) {
    const Form *form = edge.getOffered();
    return recipe.constant || !form->grid ? form : graph.getForm(form->element);
  };
  // Data are not converted for a user that wants only their shape or size.
  auto counts = [&](const Edge &edge) {
    return edge.carriesElements() ||
           (edge.use && isa<tensor::EmptyOp>(recipe.op));
  };
  // The op itself takes one form, so that handles to it hold.
  const Form *own = graph.oldForm;
  for (Edge &edge : llvm::make_filter_range(recipe.outs, counts)) {
    own = getForm(edge);
    if (own == graph.oldForm)
      break;
  }

  llvm::SmallDenseMap<const Form *, Value, 2> copies;
  for (Edge &edge : recipe.outs) {
    if (!counts(edge))
      edge.offered = own;
    const Form *form = getForm(edge);
    if (form == own)
      continue;
    Value &copy = copies[form];
    if (!copy) {
      rewriter.setInsertionPointAfter(recipe.op);
      Operation *op = rewriter.clone(*recipe.op);
      setForm(recipe, op, form);
      copy = op->getResult(0);
    }
    rewriter.modifyOpInPlace(edge.use->getOwner(),
                             [&] { edge.use->set(copy); });
  }
  setForm(recipe, recipe.op, own);
}

void retype::rebuildRecipes(RewriterBase &rewriter, Graph &graph) {
  Rebuilder rebuilder(rewriter, graph);
  for (Node *node : llvm::reverse(graph.recipes))
    if (node->role == Role::Recipe)
      rebuilder.rebuild(*node);
}
