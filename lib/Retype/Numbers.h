//===- Numbers.h - What lone constants add up to ----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_NUMBERS_H
#define SCALPEL_LIB_RETYPE_NUMBERS_H

#include "Node.h"

#include <vector>

namespace mlir::scalpel::retype {

/// A value as `factor * data + offset`, where scalars and splats give the two
/// numbers. `factor` is that of the last op alone.
struct Number {
  double factor = 1;
  double offset = 0;

  bool isConstant() const { return factor == 0; }
  bool isPlainData() const { return factor == 1 && offset == 0; }
};

struct Bounds {
  double min;
  double max;
};

/// What constants tell of the size of a value. Constants that each fit the new
/// type can make one that does not. A lone number is followed exactly, and a
/// table of them by its bounds.
struct Magnitude {
  Number number;
  /// Set if constants alone make up the value.
  std::optional<Bounds> bounds;
};

/// The number of the float `type` that is nearest to `value`.
double roundTo(Type type, double value);

Magnitude measureConstant(const Extremes &extremes, bool isSplat);

/// The magnitudes of nodes. Most have none, and take next to no room.
class Magnitudes {
public:
  explicit Magnitudes(size_t numNodes) : places(numNodes), stored(1) {}

  const Magnitude &get(const Node &node) const {
    return stored[places[node.id]];
  }

  void set(const Node &node, const Magnitude &magnitude) {
    if (!magnitude.bounds && magnitude.number.isPlainData())
      return;
    places[node.id] = stored.size();
    stored.push_back(magnitude);
  }

  bool hasKnownOperand(const Node &node) const {
    return stored.size() > 1 && llvm::any_of(node.ins, [&](Edge &edge) {
             return places[edge.from->id] != 0;
           });
  }

  /// What `node` makes of the magnitudes of its operands.
  Magnitude derive(const Node &node) const;

private:
  std::vector<unsigned> places;
  std::vector<Magnitude> stored;
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_NUMBERS_H
