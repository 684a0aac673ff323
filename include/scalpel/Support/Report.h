//===- Report.h - What a rewrite did, and why it did no more ----*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_REPORT_H
#define SCALPEL_SUPPORT_REPORT_H

#include "scalpel/Support/Decision.h"

#include "mlir/IR/Location.h"

#include <optional>

namespace mlir::scalpel {

/// The category of all of Scalpel's remarks.
inline constexpr StringLiteral kRemarkCategory = "scalpel";

/// Turns the outcome at each site into an MLIR remark. No text is built while
/// remarks are off.
class Report {
public:
  struct Miss {
    Location location;
    Refusal reason;
  };

  /// `name` is a literal that names the remarks. With `keepMisses`, the misses
  /// stay available from `getMisses`.
  Report(MLIRContext *context, StringRef name, bool keepMisses = false);

  /// Whether remarks are on. Guards work that is done only to explain.
  bool isEnabled() const { return enabled; }

  /// Whether anyone will read the reason for a miss.
  bool wantsReasons() const { return enabled || keepMisses; }

  /// A site was rewritten.
  template <typename... Parts>
  void passed(Location location, const Parts &...parts) {
    if (enabled)
      emitPassed(location, concatText(parts...));
  }

  /// A site was left alone.
  void missed(Location location, const Refusal &reason);

  /// Keeps misses back until `releaseMisses`, for work that may overturn them.
  /// A second call drops those that are kept so far.
  void holdMisses() { held.emplace(); }
  void releaseMisses();

  /// A finding that is neither of the two, such as a measurement.
  template <typename... Parts>
  void analysis(Location location, const Parts &...parts) {
    if (enabled)
      emitAnalysis(location, concatText(parts...));
  }

  ArrayRef<Miss> getMisses() const { return misses; }

private:
  void emitPassed(Location location, StringRef text);
  void emitAnalysis(Location location, StringRef text);

  StringRef name;
  bool enabled;
  bool keepMisses;
  SmallVector<Miss, 0> misses;
  std::optional<SmallVector<Miss, 0>> held;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_REPORT_H
