//===- Grids.cpp - Scales and zero points ---------------------------------===//
//
// Values that are only moved and compared share a grid. Such ops commute with
// saturation, so the grid has to cover just the values that leave them: a ReLU
// spends no integers on what it drops.
//
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include "Recipes.h"
#include "Semantics.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/IntEqClasses.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Keeps the product of two scales in the normal range of f32.
static constexpr double kLeastScale = 0x1p-60;

namespace {
/// What is known of the values that share a grid.
struct Span {
  double min = 0;
  double max = 0;
  /// The first of them that has no range, and one whose range is not finite.
  Value unknown;
  Value infinite;

  void add(double low, double high) {
    min = std::min(min, low);
    max = std::max(max, high);
  }
};

struct Group {
  Span entering;
  Span leaving;
  bool isUsed = false;
  const Grid *grid = nullptr;
};

class GridChooser {
public:
  explicit GridChooser(Graph &graph)
      : graph(graph), retyping(graph.retyping), classes(graph.nodes.size()) {}

  std::optional<Report::Miss> choose();

private:
  Group &getGroup(const Node &node) { return groups[classes[node.id]]; }
  void addRecorded(Span &span, Value value, Value fallback = {});
  void addConstant(Span &span, const Node &node);
  void gather();
  const Grid *makeGrid(const Group &group);
  std::optional<double> getInitBound(const Edge &init);
  const Grid *quantizeWeights(Contraction &contraction, unsigned index,
                              double leastScale, bool perChannel);
  void planContraction(Contraction &contraction);
  std::optional<Report::Miss> findMissingRange();

  Graph &graph;
  const Retyping &retyping;
  llvm::IntEqClasses classes;
  std::vector<Group> groups;
  const Grid *unit = nullptr;
  std::optional<Report::Miss> malformed;
};
} // namespace

static bool isInteger(const Node &node) {
  return !node.isOld && node.role != Role::Recipe;
}

/// The data of a recipe or a global.
static std::optional<Elements> getData(const Node &node) {
  return node.role == Role::Recipe || node.role == Role::Boundary
             ? Elements::get(node.constant)
             : std::nullopt;
}

void GridChooser::addRecorded(Span &span, Value value, Value fallback) {
  for (Value candidate : {lookThroughBody(value), fallback}) {
    if (!candidate)
      continue;
    auto range = getRecordedRange(candidate);
    if (!range && !malformed)
      malformed = {candidate.getLoc(), range.getRefusal()};
    if (!range || !*range)
      continue;
    auto [min, max] = **range;
    if (std::isfinite(min) && std::isfinite(max))
      span.add(min, max);
    else
      span.infinite = candidate;
    return;
  }
  if (!span.unknown)
    span.unknown = fallback ? fallback : lookThroughBody(value);
}

void GridChooser::addConstant(Span &span, const Node &node) {
  const Extremes &extremes = graph.getExtremes(node.constant, *getData(node));
  span.add(node.produced & kHugeNegative ? 0 : extremes.min,
           node.produced & kHugePositive ? 0 : extremes.max);
}

void GridChooser::gather() {
  for (Edge &edge : graph.edges)
    if (edge.carriesElements() && isInteger(*edge.from) && isInteger(*edge.to))
      classes.join(edge.from->id, edge.to->id);
  classes.compress();
  groups.resize(classes.getNumClasses());
  if (retyping.quantization)
    return;

  for (Node &node : graph.nodes) {
    if (!isInteger(node))
      continue;
    Group &group = getGroup(node);
    if (getData(node)) {
      addConstant(group.entering, node);
      addConstant(group.leaving, node);
    } else if (node.isSignature && isa_and_present<BlockArgument>(node.value)) {
      // Other calls to it in the group speak for an argument without a range.
      Span own;
      addRecorded(own, node.value);
      if (!own.unknown || !node.ins.first ||
          !cast<SymbolOpInterface>(node.op).isPrivate())
        addRecorded(group.entering, node.value);
      if (!own.unknown)
        addRecorded(group.leaving, node.value);
    }
  }
  for (Edge &edge : graph.edges) {
    if (!edge.carriesElements())
      continue;
    Node &source = *edge.from, &user = *edge.to;
    Value value = edge.use->get();
    bool leaves = user.role != Role::Move || user.isOld || user.isGeneric;
    if (isInteger(source) && leaves) {
      // What a caller does with a result says nothing new.
      if (!source.isSignature || isa<BlockArgument>(lookThroughBody(value)))
        addRecorded(getGroup(source).leaving, value);
      if (source.isGeneric)
        addRecorded(getGroup(source).entering, value);
    }
    if (isInteger(source) || !isInteger(user))
      continue;
    Group &group = getGroup(user);
    if (getData(source)) {
      addConstant(group.entering, source);
      // Calibration may have seen only some rows of a table.
      if (leaves || !getData(source)->isSplat())
        addConstant(group.leaving, source);
    } else if (source.role != Role::Recipe || source.constant) {
      Value fallback =
          user.role == Role::Move || user.isSignature ? user.value : Value();
      addRecorded(group.entering, value, fallback);
      if (leaves)
        addRecorded(group.leaving, value, fallback);
    }
  }
}

static const Span &getBestSpan(const Group &group) {
  bool isEmpty =
      group.leaving.min == group.leaving.max && !group.leaving.infinite;
  return group.leaving.unknown || (isEmpty && !group.entering.unknown)
             ? group.entering
             : group.leaving;
}

/// A grid that holds zero exactly, as padding needs.
const Grid *GridChooser::makeGrid(const Group &group) {
  const Span &span = getBestSpan(group);
  if (span.unknown || span.infinite)
    return nullptr;
  if (span.min == span.max)
    return unit;
  auto [min, max] = getIntegerLimits(retyping.to);
  double scale =
      std::max(span.max / (max - min) - span.min / (max - min), kLeastScale);
  auto zeroPoint = static_cast<int64_t>(std::round(min - span.min / scale));
  return &graph.grids.emplace_back(Grid{{scale}, zeroPoint});
}

/// The largest magnitude that a contraction's sum starts from, if it is known.
std::optional<double> GridChooser::getInitBound(const Edge &init) {
  Span span;
  if (getData(*init.from))
    addConstant(span, *init.from);
  else
    addRecorded(span, init.use->get());
  if (span.unknown || span.infinite)
    return std::nullopt;
  return std::max(-span.min, span.max);
}

/// Gives constant weights a symmetric grid, with a scale for each channel of
/// the output if their constant can be traced.
const Grid *GridChooser::quantizeWeights(Contraction &contraction,
                                         unsigned index, double leastScale,
                                         bool perChannel) {
  Edge &edge = *contraction.inputs[index];
  Elements data = *getData(*edge.from);
  Grid &grid = graph.grids.emplace_back();
  grid.scales = {
      graph.getExtremes(edge.from->constant, data).getLargestMagnitude()};
  edge.wanted = {retyping.to, &grid};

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
    edge.wanted.channelStride = *stride;
  }

  // A channel of zeros still needs a scale for its bias.
  double largest = *llvm::max_element(grid.scales);
  for (double &scale : grid.scales) {
    double magnitude = scale > 0 ? scale : largest > 0 ? largest : 1;
    scale = std::max({magnitude / getIntegerLimits(retyping.to).second,
                      leastScale, kLeastScale});
  }
  edge.offered = edge.wanted;
  edge.to->form = {retyping.to, &grid};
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

void GridChooser::planContraction(Contraction &contraction) {
  auto isConstant = [&](unsigned index) {
    return getData(*contraction.inputs[index]->from).has_value();
  };
  unsigned weights = isConstant(0) && !isConstant(1) ? 0 : 1;
  const Grid *other =
      isConstant(1 - weights)
          ? quantizeWeights(contraction, 1 - weights, 0, /*perChannel=*/false)
          : contraction.inputs[1 - weights]->to->form.grid;
  if (!other)
    return;

  // An eighth of i32 is kept for the initial value. Sums that might not fit the
  // rest get i64.
  auto [min, max] = getIntegerLimits(retyping.to);
  double largestProduct = (max - min) * (isConstant(weights) ? max : max - min);
  Edge &init = *contraction.init;
  std::optional<double> bound = getInitBound(init);
  bool fits = bound && countTerms(contraction.op) * largestProduct <= 0x7p28;
  double leastScale =
      bound.value_or(0) / other->scales[0] / (fits ? 0x1p28 : 0x1p50);
  const Grid *own = isConstant(weights)
                        ? quantizeWeights(contraction, weights, leastScale,
                                          /*perChannel=*/true)
                        : contraction.inputs[weights]->to->form.grid;
  if (!own)
    return;
  fits &= own->scales[0] >= leastScale;

  Grid &grid = graph.grids.emplace_back(Grid{own->scales, 0, own->axis});
  for (double &scale : grid.scales)
    scale *= other->scales[0];
  Form form = {IntegerType::get(retyping.to.getContext(), fits ? 32 : 64),
               &grid};
  init.to->form = init.wanted = form;
  if (init.from->role != Role::Recipe)
    return;
  init.offered = form;
  if (getData(*init.from) && bound == 0) {
    init.offered.grid = init.wanted.grid = unit;
  } else if (init.from->constant && grid.isPerChannel()) {
    std::optional<int64_t> stride =
        getStride(cast<ShapedType>(init.use->get().getType()), grid.axis);
    if (stride && traceChannels(*init.from, *stride, grid.scales.size()))
      init.offered.channelStride = init.wanted.channelStride = *stride;
    else
      init.offered = {retyping.from};
  }
}

/// Integers need no grid as long as nothing converts or computes on them.
std::optional<Report::Miss> GridChooser::findMissingRange() {
  for (Edge &edge : graph.edges) {
    if (!edge.carriesElements())
      continue;
    Node &source = *edge.from, &user = *edge.to;
    if (isInteger(source) && !isInteger(user))
      getGroup(source).isUsed = true;
    else if (isInteger(user) && !isInteger(source))
      getGroup(user).isUsed |=
          source.role != Role::Recipe || Elements::get(source.constant);
  }
  for (Contraction &contraction : graph.contractions)
    for (Edge *input : contraction.inputs)
      getGroup(*input->to).isUsed = true;
  for (Node &node : graph.nodes) {
    if (!isInteger(node) || node.form.grid)
      continue;
    const Group &group = getGroup(node);
    if (!group.isUsed && !getData(node) && !isa<tosa::ClampOp>(node.op))
      continue;
    const Span &span = getBestSpan(group);
    if (span.infinite)
      return {{span.infinite.getLoc(),
               Refusal("the recorded range of this value is not finite: edit "
                       "its '",
                       kRangeAttrName, "', or keep its users with 'except'")}};
    return {{span.unknown.getLoc(),
             Refusal("this value has to be converted, but has no recorded "
                     "range: run 'transform.calibrate_ranges', or give a "
                     "'scale'")}};
  }
  return std::nullopt;
}

std::optional<Report::Miss> GridChooser::choose() {
  gather();
  unit = &graph.grids.emplace_back(Grid{{1.0}});
  const Grid *given = nullptr;
  if (const std::optional<Quantization> &only = retyping.quantization)
    given = &graph.grids.emplace_back(Grid{{only->scale}, only->zeroPoint});
  for (Node &node : graph.nodes) {
    if (!isInteger(node))
      continue;
    Group &group = getGroup(node);
    if (!group.grid)
      group.grid = given ? given : makeGrid(group);
    node.form.grid = group.grid;
  }
  for (Contraction &contraction : graph.contractions)
    if (isInteger(*contraction.inputs[0]->to))
      planContraction(contraction);
  return malformed ? malformed : findMissingRange();
}

std::optional<Report::Miss> retype::chooseGrids(Graph &graph) {
  return GridChooser(graph).choose();
}
