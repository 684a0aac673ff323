//===- Misfits.cpp - Constants that do not fit the new type ---------------===//
//
// A huge constant makes each value that it may reach huge, until an op bounds
// it: the exponential after a mask, the minimum with "no limit". A tiny one
// matters only where it is on its way to a divisor or a logarithm.
//
//===----------------------------------------------------------------------===//

#include "Reachability.h"
#include "Seeds.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// The misfits that all operands of `node` have. The running value of a
/// reduction does not count, since it may be just one of the elements.
static Misfits getCommonMisfits(const Node &node) {
  Misfits common = ~0;
  for (Edge &edge : node.ins)
    if (!edge.isShapeOnly &&
        !(edge.from->reduces && edge.from->op == node.body))
      common &= edge.from->produced;
  return common;
}

/// The misfits that `edge` adds to the results of its user.
static Misfits transfer(const Edge &edge) {
  Misfits in = edge.from->produced & ~edge.absorbed;
  Misfits anySign = in & kHuge ? kHuge : 0;
  Misfits shrunk = in & (kHuge | kInverse) ? kTiny : 0;
  switch (edge.effect) {
  case Effect::Carry:
    return in;
  case Effect::Negate:
    return (in & ~kHuge) | (in & kHugeNegative ? kHugePositive : 0) |
           (in & kHugePositive ? kHugeNegative : 0);
  case Effect::Mix:
    return in | anySign;
  case Effect::Product:
    return (in & (kTiny | kNearPole)) | anySign;
  case Effect::Sum:
    return anySign;
  case Effect::Maximum:
    return in & (getCommonMisfits(*edge.to) | ~kHugeNegative);
  case Effect::Minimum:
    return in & (getCommonMisfits(*edge.to) | ~kHugePositive);
  case Effect::Remainder:
    return llvm::all_of(
               edge.to->ins,
               [](Edge &other) { return other.from->produced & kHuge; })
               ? kHuge
               : 0;
  case Effect::Divisor:
    return shrunk | (in & kTiny && edge.from->constant ? kHuge : 0);
  case Effect::Reciprocal:
    return shrunk | (in & kTiny ? kInverse : 0);
  case Effect::Logarithm:
  case Effect::Bound:
    return 0;
  }
  llvm_unreachable("unknown effect");
}

/// Returns whether any value has a misfit.
static bool propagate(Graph &graph) {
  SmallVector<Node *> pending = seedMisfits(graph);
  bool found = !pending.empty();
  // Integers have no values between zero and one.
  Misfits possible = graph.retyping.from.isInteger() ? kHuge : ~0;
  while (!pending.empty())
    for (Edge &edge : pending.pop_back_val()->outs) {
      if (edge.isShapeOnly)
        continue;
      Node &user = *edge.to;
      user.held |= edge.from->produced;
      Misfits added = transfer(edge);
      if (added & kNearPole && user.adds && !graph.retyping.quantizes())
        added |= kTiny;
      added &= possible & ~user.produced;
      user.produced |= added;
      if (added)
        pending.push_back(&user);
    }
  return found;
}

namespace {
/// Marks the nodes that have to keep the old type.
class Protector {
public:
  explicit Protector(Graph &graph) : graph(graph), marks(graph.nodes.size()) {}

  void protect(Node &node) { marks[node.id] |= kProtected; }
  bool isProtected(const Node &node) const { return marks[node.id] != 0; }

  /// Protects the user of `edge`, and the way by which `misfits` reach it.
  void protectPath(Edge &edge, Misfits misfits) {
    if (edge.isShapeOnly || !(edge.from->produced & misfits))
      return;
    protect(*edge.to);
    SmallVector<Node *> pending = {edge.from};
    while (!pending.empty()) {
      Node &node = *pending.pop_back_val();
      if ((marks[node.id] & misfits) == misfits)
        continue;
      marks[node.id] |= misfits;
      for (Edge &in : node.ins)
        if (!in.isShapeOnly && transfer(in) & misfits)
          pending.push_back(in.from);
    }
  }

  void protectUse(Edge &edge);
  void protectIngredients();

private:
  static constexpr Misfits kProtected = 0x80;
  Graph &graph;
  SmallVector<Misfits> marks;
};
} // namespace

/// Whether the one scale that the script gave would saturate `constant`, other
/// than on the side that `edge` drops anyway.
static bool isClipped(Graph &graph, const Edge &edge) {
  std::optional<Elements> elements = Elements::get(edge.from->constant);
  if (!elements || !graph.retyping.quantization)
    return false;
  Extremes extremes = graph.getExtremes(*elements);
  auto [scale, zeroPoint] = *graph.retyping.quantization;
  auto [min, max] = getIntegerLimits(graph.retyping.to);
  Misfits clipped =
      (extremes.min / scale + zeroPoint < min - 0.5 ? kHugeNegative : 0) |
      (extremes.max / scale + zeroPoint > max + 0.5 ? kHugePositive : 0);
  return clipped & ~edge.absorbed && !(edge.from->produced & kHuge) &&
         edge.effect == Effect::Carry;
}

void Protector::protectUse(Edge &edge) {
  Node &source = *edge.from, &user = *edge.to;
  if (edge.isShapeOnly || user.role == Role::Recipe ||
      (!source.produced && !source.constant))
    return;
  if (edge.hasPole() || user.held & kHuge)
    protectPath(edge, kTiny | kNearPole);

  if (!graph.retyping.quantizes()) {
    protectPath(edge, kHuge | kInverse);
    // Weights may round to zero, but a lone number is there for its size.
    if (source.role == Role::Recipe && source.produced & kTiny &&
        Elements::get(source.constant)->isSplat())
      protectPath(edge, kTiny);
    return;
  }
  // Saturation is harmless as long as elements are only moved and compared.
  if (user.role != Role::Move || user.isGeneric)
    protectPath(edge, kHuge | kInverse);
  else if (source.role == Role::Recipe && isClipped(graph, edge)) {
    protect(source);
    protect(user);
  }
}

/// Protects the arithmetic on constants that leads up to a protected misfit.
void Protector::protectIngredients() {
  BitVector ingredients = flood(
      graph, Direction::Backward,
      [&](const Node &node) { return node.isSeed && isProtected(node); },
      [](const Node &node) { return node.hasOffset && !node.constant; });
  for (unsigned id : ingredients.set_bits())
    protect(graph.nodes[id]);
}

static void explain(Graph &graph, const Node &node) {
  const Retyping &retyping = graph.retyping;
  if (node.ownsConstant()) {
    graph.miss(node.op, "the constant does not fit ", retyping.to,
               ", so it stays ", retyping.from,
               " with the computation that depends on its size");
  } else if (node.isSeed) {
    graph.miss(node.op, "what this op makes of its constants does not fit ",
               retyping.to, ", so it stays ", retyping.from,
               " with the computation that depends on its size");
  }
}

void retype::protectMisfits(Graph &graph) {
  if (graph.retyping.widens() ||
      (!propagate(graph) && !graph.retyping.quantization))
    return;
  Protector protector(graph);
  for (Edge &edge : graph.edges)
    protector.protectUse(edge);
  protector.protectIngredients();
  if (graph.explains)
    graph.missSignatures(
        [&](const Node &node) {
          return node.role != Role::Pinned && protector.isProtected(node);
        },
        ": it depends on a constant that does not fit ", graph.retyping.to);
  for (Node &node : graph.nodes) {
    if (!protector.isProtected(node) || node.role == Role::Pinned)
      continue;
    if (graph.explains)
      explain(graph, node);
    if (node.role != Role::Recipe)
      node.role = Role::Sensitive;
  }
}
