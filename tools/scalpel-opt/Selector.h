//===- Selector.h - The ops that --at names ---------------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_SELECTOR_H
#define SCALPEL_TOOLS_SCALPELOPT_SELECTOR_H

#include "scalpel/Targeting/Locations.h"

namespace mlir::scalpel::opt {

/// One value of `--at`: `@function` or `[FILE:]LINE[:COL]`.
class Selector {
public:
  /// `text` must outlive the result. Prints an error if it is malformed.
  static FailureOr<Selector> parse(StringRef text);

  /// The ops that it names. If there is none, fails and shows the nearest.
  FailureOr<SmallVector<Operation *>> select(Operation *payload) const;

private:
  FailureOr<SmallVector<Operation *>> selectSymbols(Operation *payload) const;
  FailureOr<SmallVector<Operation *>> selectPlace(Operation *payload) const;

  StringRef text;
  /// Empty if `place` is meant.
  StringRef symbol;
  LocationQuery place;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_SELECTOR_H
