//===- ReservedNames.h - The symbols that a run adds ------------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_RESERVEDNAMES_H
#define SCALPEL_EXECUTION_RESERVEDNAMES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::scalpel::execution {

/// No symbol of a payload that is run may start with it. All those below do.
inline constexpr StringLiteral kReservedPrefix = "__scalpel_";

/// A function that can be called from outside.
inline constexpr StringLiteral kEntryPrefix = "__scalpel_entry_";
/// A piece of a long function, which must not be inlined again.
inline constexpr StringLiteral kPiecePrefix = "__scalpel_piece_";
/// A table of ranges, and a function that widens one of its rows.
inline constexpr StringLiteral kRangesPrefix = "__scalpel_ranges_";
inline constexpr StringLiteral kObserverPrefix = "__scalpel_observe_";

} // namespace mlir::scalpel::execution

#endif // SCALPEL_EXECUTION_RESERVEDNAMES_H
