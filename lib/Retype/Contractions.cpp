//===- Contractions.cpp - Matmuls and convolutions on integers ------------===//

#include "Contractions.h"

#include "Conversions.h"
#include "Recipes.h"
#include "Repairs.h"
#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Gives constant weights a symmetric grid, with a scale for each channel of
/// the output if their constant can be traced.
static const Grid *quantizeWeights(Graph &graph, Contraction &contraction,
                                   unsigned index, double leastScale,
                                   bool perChannel) {
  const Retyping &retyping = graph.retyping;
  Edge &edge = *contraction.inputs[index];
  Elements data = *getData(*edge.from);
  Grid &grid = graph.grids.emplace_back();
  grid.scales = {graph.getExtremes(data).getLargestMagnitude()};
  edge.wanted = edge.to->form = graph.getForm(retyping.to, &grid);

  SmallVector<AffineMap> maps = contraction.op.getIndexingMapsArray();
  auto type = dyn_cast<RankedTensorType>(edge.use->get().getType());
  bool hasOwnAxis = false;
  for (auto [axis, loop] : llvm::enumerate(maps[index].getResults())) {
    std::optional<unsigned> outputAxis = maps[2].getResultPosition(loop);
    if (!perChannel || data.isSplat() || !outputAxis ||
        type.getDimSize(axis) < 2)
      continue;
    // An axis that the other input has too is a batch or a group.
    bool isOwn = !maps[1 - index].getResultPosition(loop);
    std::optional<int64_t> stride = getStride(type, axis), traced;
    if (stride && (isOwn || !hasOwnAxis))
      traced = traceChannels(*edge.from, *stride, type.getDimSize(axis));
    if (!traced)
      continue;
    hasOwnAxis = isOwn;
    grid.scales = data.getChannelMagnitudes(*traced, type.getDimSize(axis));
    grid.axis = *outputAxis;
    edge.wanted = graph.getForm(retyping.to, &grid, *stride);
  }

  // A channel of zeros still needs a scale for its bias.
  double largest = *llvm::max_element(grid.scales);
  for (double &scale : grid.scales) {
    double magnitude = scale > 0 ? scale : largest > 0 ? largest : 1;
    scale = std::max({magnitude / getIntegerLimits(retyping.to).second,
                      leastScale, kLeastScale});
  }
  return &grid;
}

/// How many products each element of the result adds up; infinite if unknown.
static double countTerms(linalg::LinalgOp op) {
  double terms = 1;
  for (auto [size, kind] :
       llvm::zip(op.getStaticLoopRanges(), op.getIteratorTypesArray()))
    if (kind == utils::IteratorType::reduction)
      terms *= ShapedType::isDynamic(size) ? Extremes::kInfinity : size;
  return terms;
}

/// Brings the initial value of a sum, such as a bias, onto the sum's grid.
static void planInit(Graph &graph, Edge &init, const Form *form, bool isZero) {
  init.to->form = init.wanted = form;
  if (init.from->role != Role::Recipe)
    return;
  const Grid &grid = *form->grid;
  if (getData(*init.from) && isZero) {
    init.wanted = graph.getForm(form->element, &graph.unitGrid);
  } else if (init.from->constant && grid.isPerChannel()) {
    std::optional<int64_t> stride =
        getStride(cast<ShapedType>(init.use->get().getType()), grid.axis);
    if (stride && traceChannels(*init.from, *stride, grid.scales.size()))
      init.wanted = graph.getForm(form->element, &grid, *stride);
    else
      init.offered = graph.oldForm;
  }
}

void retype::planContraction(Graph &graph, Contraction &contraction,
                             std::optional<double> bound) {
  const Retyping &retyping = graph.retyping;
  auto isConstant = [&](unsigned index) {
    return getData(*contraction.inputs[index]->from).has_value();
  };
  unsigned weights = isConstant(0) && !isConstant(1) ? 0 : 1;
  const Grid *other = isConstant(1 - weights)
                          ? quantizeWeights(graph, contraction, 1 - weights, 0,
                                            /*perChannel=*/false)
                          : contraction.inputs[1 - weights]->to->form->grid;

  // An eighth of i32 is kept for the initial value. Sums that might not fit the
  // rest get i64.
  auto [min, max] = getIntegerLimits(retyping.to);
  double largestProduct = (max - min) * (isConstant(weights) ? max : max - min);
  bool fits = bound && countTerms(contraction.op) * largestProduct <= 0x7p28;
  double leastScale =
      bound.value_or(0) / other->scales[0] / (fits ? 0x1p28 : 0x1p50);
  const Grid *own =
      isConstant(weights)
          ? quantizeWeights(graph, contraction, weights, leastScale,
                            /*perChannel=*/true)
          : contraction.inputs[weights]->to->form->grid;

  fits &= own->scales[0] >= leastScale;

  Grid &grid = graph.grids.emplace_back(Grid{own->scales, 0, own->axis});
  // An input that is always zero adds nothing, and its scale is arbitrary. It
  // must not round the initial value.
  bool addsNothing = llvm::is_contained({own, other}, &graph.unitGrid);
  for (double &scale : grid.scales) {
    scale *= other->scales[0];
    if (addsNothing && bound != 0)
      scale =
          std::min(scale, std::max(bound.value_or(1) * 0x1p-20, kLeastScale));
  }
  planInit(
      graph, *contraction.init,
      graph.getForm(IntegerType::get(retyping.to.getContext(), fits ? 32 : 64),
                    &grid),
      bound == 0);
}

/// The named op that is `op` with two zero points, if there is one.
static std::optional<RegisteredOperationName>
getQuantizedName(linalg::LinalgOp op) {
  StringRef name = op->getName().stripDialect();
  if (auto matmul = dyn_cast<linalg::MatmulOp>(*op);
      matmul && matmul.hasUserDefinedMaps())
    return std::nullopt;
  if (auto matmul = dyn_cast<linalg::BatchMatmulOp>(*op);
      matmul && matmul.hasUserDefinedMaps())
    return std::nullopt;
  return RegisteredOperationName::lookup(
      name.ends_with("matmul") ? concatText("linalg.quantized_", name)
                               : concatText("linalg.", name, "_q"),
      op.getContext());
}

static void replaceWithQuantized(RewriterBase &rewriter, linalg::LinalgOp op,
                                 RegisteredOperationName name,
                                 ValueRange zeroPoints) {
  OperationState state(op.getLoc(), name);
  state.addOperands(op.getDpsInputs());
  state.addOperands(zeroPoints);
  state.addOperands(op.getDpsInits());
  state.addTypes(op->getResultTypes());
  state.addAttribute("operandSegmentSizes",
                     rewriter.getDenseI32ArrayAttr({4, 1}));
  for (StringRef window : {"strides", "dilations"})
    if (Attribute attr = op->getInherentAttr(window).value_or(nullptr))
      state.addAttribute(window, attr);
  Block &body = state.addRegion()->emplaceBlock();
  for (Value operand : state.operands)
    body.addArgument(getElementTypeOrSelf(operand), op.getLoc());
  Operation *quantized = rewriter.create(state);
  rebuildNamedBody(rewriter, cast<linalg::LinalgOp>(quantized));
  replaceKeepingAttrs(rewriter, op, quantized);
}

void retype::repairContraction(RewriterBase &rewriter,
                               const Contraction &contraction) {
  linalg::LinalgOp op = contraction.op;
  Location location = op.getLoc();
  Type sumType = contraction.init->getWanted()->element;
  int64_t zeroPoints[] = {contraction.inputs[0]->getWanted()->grid->zeroPoint,
                          contraction.inputs[1]->getWanted()->grid->zeroPoint};
  auto createZeroPoint = [&](int index, Type type) -> Value {
    return arith::ConstantIntOp::create(rewriter, location, type,
                                        zeroPoints[index]);
  };
  rewriter.setInsertionPoint(op);
  if (isNamed(op)) {
    if (zeroPoints[0] == 0 && zeroPoints[1] == 0 && !castsUnsigned(op))
      return rebuildNamedBody(rewriter, op);
    if (std::optional<RegisteredOperationName> name = getQuantizedName(op))
      return replaceWithQuantized(rewriter, op, *name,
                                  {createZeroPoint(0, rewriter.getI32Type()),
                                   createZeroPoint(1, rewriter.getI32Type())});
    op = generalize(rewriter, op, {});
  }

  Block &body = resetBody(rewriter, op);
  Value factors[2];
  for (int index : {0, 1}) {
    factors[index] =
        castElements(rewriter, location, body.getArgument(index), sumType);
    if (zeroPoints[index] != 0)
      factors[index] = arith::SubIOp::create(rewriter, location, factors[index],
                                             createZeroPoint(index, sumType));
  }
  Value product =
      arith::MulIOp::create(rewriter, location, factors[0], factors[1]);
  Value sum =
      arith::AddIOp::create(rewriter, location, body.getArgument(2), product);
  linalg::YieldOp::create(rewriter, location, sum);
}
