//===- IntegerBounds.h - Which random integers are safe ---------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_INTEGERBOUNDS_H
#define SCALPEL_LIB_EXECUTION_INTEGERBOUNDS_H

#include "scalpel/Execution/Array.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::scalpel::execution {

/// The numbers from `low` up to, but without, `high`.
struct Interval {
  Number low, high;
};

/// Finds small integers that are safe for the ways in which an argument is
/// used: as an index, a divisor or a shift. It reads each value once.
class SafeIntegers {
public:
  explicit SafeIntegers(SymbolTableCollection &symbols) : symbols(symbols) {}

  Interval find(BlockArgument argument);

private:
  /// What the uses of a value ask of it, and of all that may flow to it.
  struct Demand {
    /// Returns whether `other` asks for more.
    bool add(Demand other);

    /// If set, the value must be at least 0, and less than this.
    std::optional<int64_t> limit = std::nullopt;
    bool isDivisor = false;
  };

  void explore(Value start);

  SymbolTableCollection &symbols;
  DenseMap<Value, Demand> demands;
};

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_INTEGERBOUNDS_H
