//===- Grids.cpp - Scales and zero points ---------------------------------===//
//
// Values that are only moved and compared share a grid. Such ops commute with
// saturation, so the grid has to cover just the values that leave them: a ReLU
// spends no integers on what it drops.
//
//===----------------------------------------------------------------------===//

#include "Contractions.h"
#include "Graph.h"
#include "Recipes.h"
#include "Semantics.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// About one new input in n exceeds the range that n samples show, and clipping
/// it costs far more accuracy than this third of a bit.
static constexpr double kHeadroom = 1.25;

namespace {
/// The range of some values, and of zero.
struct Span {
  double min = 0;
  double max = 0;
  /// One of the values that has no range, and one that is not finite or masked.
  Value unknown;
  Value infinite;

  bool isUsable() const { return !unknown && !infinite; }
  void add(double low, double high) {
    min = std::min(min, low);
    max = std::max(max, high);
  }
  void add(const Span &other) {
    add(other.min, other.max);
    unknown = unknown ? unknown : other.unknown;
    infinite = infinite ? infinite : other.infinite;
  }
};

/// The values that share a grid.
struct Group {
  Span entering;
  Span leaving;
  /// Integers need no grid as long as nothing converts or computes on them.
  bool needsGrid = false;
  const Grid *grid = nullptr;

  const Span &getSpan() const { return leaving.unknown ? entering : leaving; }
};

class GridChooser {
public:
  explicit GridChooser(Graph &graph)
      : graph(graph), retyping(graph.retyping), classes(graph.nodes.size()) {}

  std::optional<Report::Miss> choose();

private:
  Group &getGroup(const Node &node) { return groups[classes[node.id]]; }
  bool addRecorded(Span &span, Value value);
  void addValue(Span &span, Value value, const Node &node, Value standIn = {});
  Span getIncoming(const Node &carrier);
  void addConstant(Span &span, const Node &node);
  void addNode(Node &node);
  void addEdge(Edge &edge);
  const Grid *makeGrid(const Span &span);
  std::optional<double> getInitBound(const Edge &init);

  Graph &graph;
  const Retyping &retyping;
  llvm::IntEqClasses classes;
  std::vector<Group> groups;
  DenseMap<const Node *, Span> incoming;
  std::optional<Report::Miss> malformed;
};
} // namespace

static bool isInteger(const Node &node) {
  return !node.isOld && node.role != Role::Recipe;
}

/// Returns whether `value` has a recorded range.
bool GridChooser::addRecorded(Span &span, Value value) {
  Decision<std::optional<RecordedRange>> range = getRecordedRange(value);
  if (!range && !malformed)
    malformed = {value.getLoc(), range.getRefusal()};
  if (!range || !*range)
    return false;
  auto [min, max] = **range;
  if (std::isfinite(min) && std::isfinite(max))
    span.add(min * kHeadroom, max * kHeadroom);
  else
    span.infinite = value;
  return true;
}

/// Whether `value`, of `node`, is one that a loop or a branch hands to a block.
static bool isCarried(Value value, const Node &node) {
  return isa<BlockArgument>(value) && !node.isSignature && !node.body &&
         node.role != Role::Pinned;
}

/// No range is recorded for such a value, but for those that it comes from.
Span GridChooser::getIncoming(const Node &carrier) {
  Span span;
  llvm::SmallSetVector<const Node *, 4> carriers;
  carriers.insert(&carrier);
  for (size_t next = 0; next < carriers.size(); ++next) {
    if (auto known = incoming.find(carriers[next]); known != incoming.end()) {
      span.add(known->second);
      continue;
    }
    for (Edge &edge : carriers[next]->ins) {
      if (!edge.carriesElements())
        continue;
      if (getData(*edge.from))
        addConstant(span, *edge.from);
      else if (isCarried(edge.use->get(), *edge.from))
        carriers.insert(edge.from);
      else if (!edge.use->get().getDefiningOp<tensor::EmptyOp>() &&
               !addRecorded(span, edge.use->get()))
        span.unknown = edge.use->get();
    }
  }
  // It covers the others too, and spares each a search of its own.
  for (const Node *node : carriers)
    incoming.try_emplace(node, span);
  return span;
}

/// A scalar has no range of its own, nor has a value in a caller. The tensor
/// that it becomes part of can stand in.
void GridChooser::addValue(Span &span, Value value, const Node &node,
                           Value standIn) {
  value = lookThroughBody(value);
  if (addRecorded(span, value))
    return;
  if (isCarried(value, node) && node.ins.first)
    if (Span carried = getIncoming(node); !carried.unknown)
      return span.add(carried);
  if (standIn && addRecorded(span, standIn))
    return;
  Operation *producer = value.getDefiningOp();
  if (auto data =
          Elements::get(producer ? getConstantValue(producer) : nullptr)) {
    Extremes extremes = graph.getExtremes(*data);
    span.add(extremes.min, extremes.max);
  } else if (!span.unknown) {
    span.unknown = standIn ? standIn : value;
  }
}

void GridChooser::addConstant(Span &span, const Node &node) {
  Extremes extremes = graph.getExtremes(*Elements::get(node.constant));
  span.add(node.produced & kHugeNegative ? 0 : extremes.min,
           node.produced & kHugePositive ? 0 : extremes.max);
}

void GridChooser::addNode(Node &node) {
  Group &group = getGroup(node);
  group.needsGrid |= getData(node) || node.isClamp;
  if (getData(node)) {
    addConstant(group.entering, node);
    addConstant(group.leaving, node);
  } else if (node.isSignature && isa_and_present<BlockArgument>(node.value)) {
    addValue(group.entering, node.value, node);
    addRecorded(group.leaving, node.value);
  }
}

void GridChooser::addEdge(Edge &edge) {
  Node &source = *edge.from, &user = *edge.to;
  Value value = edge.use->get();
  bool leaves = user.role != Role::Move || user.isOld || user.isGeneric;
  if (isInteger(source)) {
    Group &group = getGroup(source);
    group.needsGrid |= user.isOld;
    // A call's result was counted when the callee returned it.
    bool isCallResult =
        source.isSignature && isa<OpResult>(lookThroughBody(value));
    if (leaves && !isCallResult)
      addValue(group.leaving, value, source);
    if (source.isGeneric)
      addValue(group.entering, value, source);
    return;
  }
  if (!isInteger(user) || (source.role == Role::Recipe && !source.constant))
    return;
  Group &group = getGroup(user);
  group.needsGrid |= source.isOld || getData(source);
  if (getData(source)) {
    addConstant(group.entering, source);
    // Calibration may have seen only some rows of a table.
    if (leaves || !getData(source)->isSplat())
      addConstant(group.leaving, source);
    return;
  }
  // A mask gets this far only to be dropped by a maximum or a minimum. A
  // constant's is left out, but a recorded range has it mixed with the data.
  if (source.produced & kHuge) {
    if (Elements::get(source.constant))
      addConstant(group.entering, source);
    else
      group.entering.infinite = value;
    return;
  }
  addValue(group.entering, value, source, user.value);
  if (leaves)
    addValue(group.leaving, value, source, user.value);
}

/// A grid that holds zero exactly, as padding needs.
const Grid *GridChooser::makeGrid(const Span &span) {
  if (!span.isUsable())
    return nullptr;
  if (span.min == span.max)
    return &graph.unitGrid;
  auto [min, max] = getIntegerLimits(retyping.to);
  double scale =
      std::max(span.max / (max - min) - span.min / (max - min), kLeastScale);
  auto zeroPoint = static_cast<int64_t>(std::round(min - span.min / scale));
  return &graph.grids.emplace_back(Grid{{scale}, zeroPoint});
}

std::optional<double> GridChooser::getInitBound(const Edge &init) {
  Span span;
  if (getData(*init.from))
    addConstant(span, *init.from);
  else
    addValue(span, init.use->get(), *init.from);
  if (!span.isUsable())
    return std::nullopt;
  return std::max(-span.min, span.max);
}

static Report::Miss explainMissingGrid(const Span &span, bool suggestsOptions) {
  if (span.infinite)
    return {span.infinite.getLoc(),
            Refusal("the recorded range of this value is not finite, or holds "
                    "a mask: edit it, ",
                    suggestsOptions ? "record the ranges after it, or keep the "
                                      "ops around it with 'except'"
                                    : "or record the ranges after it")};
  return {span.unknown.getLoc(),
          Refusal("this value has to be converted, but has no recorded range: "
                  "run 'transform.calibrate_ranges'",
                  suggestsOptions ? ", or give a 'scale'" : " first")};
}

std::optional<Report::Miss> GridChooser::choose() {
  for (Edge &edge : graph.edges)
    if (edge.carriesElements() && isInteger(*edge.from) && isInteger(*edge.to))
      classes.join(edge.from->id, edge.to->id);
  classes.compress();
  groups.resize(classes.getNumClasses());
  for (Node &node : graph.nodes)
    if (isInteger(node))
      addNode(node);
  for (Edge &edge : graph.edges)
    if (edge.carriesElements())
      addEdge(edge);
  for (Contraction &contraction : graph.contractions)
    for (Edge *input : contraction.inputs)
      getGroup(*input->to).needsGrid = true;
  if (malformed)
    return malformed;

  const Grid *given = nullptr;
  if (const std::optional<Quantization> &only = retyping.quantization)
    given = &graph.grids.emplace_back(Grid{{only->scale}, only->zeroPoint});
  for (Node &node : graph.nodes) {
    if (!isInteger(node))
      continue;
    Group &group = getGroup(node);
    if (!group.grid)
      group.grid = given ? given : makeGrid(group.getSpan());
    if (!group.grid && group.needsGrid)
      return explainMissingGrid(group.getSpan(), retyping.suggestsOptions);
    node.form = graph.getForm(retyping.to, group.grid);
  }
  for (Contraction &contraction : graph.contractions)
    if (isInteger(*contraction.inputs[0]->to))
      planContraction(graph, contraction, getInitBound(*contraction.init));
  return malformed;
}

std::optional<Report::Miss> retype::chooseGrids(Graph &graph) {
  return GridChooser(graph).choose();
}
