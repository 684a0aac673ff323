//===- SwampedData.cpp - Small values among much larger ones --------------===//

#include "Graph.h"
#include "Semantics.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Sharing a grid with larger values may cost a value three of its bits.
static constexpr double kLargestSpread = 8;

/// The largest magnitude in the recorded range of `value`; zero without one.
static double getRecordedSize(Value value) {
  Decision<std::optional<RecordedRange>> range = getRecordedRange(value);
  return range && *range ? std::max(-(*range)->min, (*range)->max) : 0;
}

void retype::protectSwampedData(Graph &graph) {
  const Retyping &retyping = graph.retyping;
  if (!retyping.quantizes() || retyping.quantization)
    return;
  for (Node &node : graph.nodes) {
    // A mask that does not fit is left out of the grid.
    if (node.role != Role::Move || !node.value || node.produced & kHuge ||
        (node.body && node.body->getNumResults() != 1))
      continue;
    double size =
        getRecordedSize(node.body ? node.body->getResult(0) : node.value);
    auto isSwamped = [&](Edge &edge) {
      if (!edge.carriesElements())
        return false;
      double own = getRecordedSize(lookThroughBody(edge.use->get()));
      return own > 0 && own * kLargestSpread < size;
    };
    if (!std::isfinite(size) || llvm::none_of(node.ins, isSwamped))
      continue;
    node.role = Role::Sensitive;
    graph.miss(node.op, "'", node.op->getName(), "' stays ", retyping.from,
               ": its operands differ too much in size to share a scale");
  }
}
