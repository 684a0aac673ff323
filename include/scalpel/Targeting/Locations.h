//===- Locations.h - Finding ops by source position -------------*- C++ -*-===//

#ifndef SCALPEL_TARGETING_LOCATIONS_H
#define SCALPEL_TARGETING_LOCATIONS_H

#include "mlir/IR/Location.h"
#include "mlir/IR/Operation.h"

#include <optional>

namespace mlir::scalpel {

/// The file positions in `location`, each once and in the order of printing.
/// It looks through fused, named, opaque and call-site locations; a call site
/// gives the positions of both the callee and the caller.
SmallVector<FileLineColRange, 1> getFilePositions(Location location);

/// A place in the source, as a user names it.
struct LocationQuery {
  unsigned line = 0;
  /// The column that diagnostics print: that of the op's name.
  std::optional<unsigned> column = std::nullopt;
  /// Empty for any file. Two paths name the same file if one ends with all the
  /// components of the other, so `model.mlir` matches `src/model.mlir`.
  StringRef file = "";

  /// What earlier calls found for the locations that have parts, which the ops
  /// of an inlined function share.
  using Answers = DenseMap<Location, bool>;

  /// Whether one of the file positions in `location` starts at this place.
  bool matches(Location location, Answers *shared = nullptr) const;
};

/// The ops in `scopes`, the scopes included, whose location matches `query`:
/// each once, in program order within a scope. The ops for which `skip` holds
/// are left out, with all that they contain.
SmallVector<Operation *>
findOpsAt(ArrayRef<Operation *> scopes, const LocationQuery &query,
          function_ref<bool(Operation *)> skip = nullptr);

} // namespace mlir::scalpel

#endif // SCALPEL_TARGETING_LOCATIONS_H
