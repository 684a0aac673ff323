//===- Report.cpp - What a rewrite did, and why it did no more ------------===//

#include "scalpel/Support/Report.h"

#include "mlir/IR/Remarks.h"

#include <mutex>

using namespace mlir;
using namespace mlir::scalpel;

using StartRemark = remark::detail::InFlightRemark (*)(Location,
                                                       remark::RemarkOpts);

static void emitRemarkText(StartRemark start, Location location, StringRef name,
                           StringRef key, StringRef text) {
  // The remark engine has no lock, and interpreters can run in parallel.
  static std::mutex mutex;
  std::lock_guard<std::mutex> lock(mutex);
  start(location, remark::RemarkOpts::name(name).category(kRemarkCategory))
      << remark::detail::Remark::Arg(key, text);
}

/// `mlir-opt` always installs a remark engine, whose filters are private, so
/// the way to ask is to start a remark and abandon it.
static bool isOn(StartRemark start, MLIRContext *context) {
  remark::detail::InFlightRemark probe =
      start(UnknownLoc::get(context),
            remark::RemarkOpts::name("").category(kRemarkCategory));
  bool on = static_cast<bool>(probe);
  probe = remark::detail::InFlightRemark();
  return on;
}

Report::Report(MLIRContext *context, StringRef name, bool keepMisses)
    : name(name),
      enabled(isOn(remark::passed, context) || isOn(remark::missed, context) ||
              isOn(remark::analysis, context)),
      keepMisses(keepMisses) {}

void Report::missed(Location location, const Refusal &reason) {
  if (held)
    return held->push_back({location, reason});
  if (enabled)
    emitRemarkText(remark::missed, location, name, "Reason", reason.str());
  if (keepMisses)
    misses.push_back({location, reason});
}

void Report::releaseMisses() {
  if (auto all = std::exchange(held, std::nullopt))
    for (const Miss &miss : *all)
      missed(miss.location, miss.reason);
}

void Report::emitPassed(Location location, StringRef text) {
  emitRemarkText(remark::passed, location, name, "Remark", text);
}

void Report::emitAnalysis(Location location, StringRef text) {
  emitRemarkText(remark::analysis, location, name, "Remark", text);
}
