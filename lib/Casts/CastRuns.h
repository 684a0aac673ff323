//===- CastRuns.h - Looking through casts that only forget ------*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_CASTRUNS_H
#define SCALPEL_LIB_CASTS_CASTRUNS_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::scalpel::casts {

/// Whether a cast between these types asserts nothing.
bool castOnlyForgets(Type from, Type to);

/// The source of `cast`, or the ranked value behind it if that was cast to an
/// unranked type.
Value getRankedSource(memref::CastOp cast);

/// Finds where runs of casts start, visiting each cast once however many values
/// it is asked about.
class CastRuns {
public:
  explicit CastRuns(size_t maxLength = SIZE_MAX) : maxLength(maxLength) {}

  /// The earliest value from which `value` comes by casts that only forget.
  /// Null if that takes a visit to more than `maxLength` casts.
  Value findOrigin(Value value);

  /// One of these must hear of each cast that is erased.
  void forget(Operation *cast) { firstOfRun.erase(cast); }
  void forgetAll() { firstOfRun.clear(); }

private:
  bool onlyForgets(Type from, Type to);

  size_t maxLength;
  llvm::SmallDenseMap<std::pair<Type, Type>, bool> verdicts;
  /// Null for the casts of a cycle, which graph regions allow.
  DenseMap<Operation *, memref::CastOp> firstOfRun;
};

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_CASTRUNS_H
