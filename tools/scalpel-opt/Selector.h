//===- Selector.h - The ops that --at names ---------------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_SELECTOR_H
#define SCALPEL_TOOLS_SCALPELOPT_SELECTOR_H

#include "scalpel/Targeting/Locations.h"

#include <map>
#include <set>

namespace mlir::scalpel::opt {

/// One value of `--at`: `@function` or `[FILE:]LINE[:COL]`.
class Selector {
public:
  /// `text` must outlive the result. Prints an error if it is malformed.
  static FailureOr<Selector> parse(StringRef text);

  bool namesFunction() const { return !symbol.empty(); }

  SmallVector<Operation *> find(Operation *payload) const;

  /// What to say when it finds nothing.
  std::string describeMiss() const;

  using Distance = std::pair<unsigned, unsigned>;
  /// Places in `payload`, each with a note on what would select it.
  using Suggestions = std::multimap<Distance, std::pair<Location, std::string>>;
  Suggestions suggest(Operation *payload) const;

private:
  StringRef text;
  /// Empty if `place` is meant.
  StringRef symbol;
  LocationQuery place;
};

/// All values of `--at`. Each has to select something, in some piece of the
/// input.
class Selection {
public:
  void add(Selector selector) { entries.push_back({selector}); }

  /// The targets in one piece, or with no selector the piece itself.
  FailureOr<SmallVector<Operation *>> select(Operation *payload);

  /// Fails, after the last piece, for each selector that never found an op.
  LogicalResult checkAllMatched() const;

  /// Whether a selector that finds nothing may be meant for another piece.
  bool isSplit = false;

private:
  struct Entry {
    Selector selector;
    bool matched = false;
    /// Notes from the pieces so far, as text, since they outlive their context.
    std::set<std::pair<Selector::Distance, std::string>> nearest = {};
  };
  SmallVector<Entry, 0> entries;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_SELECTOR_H
