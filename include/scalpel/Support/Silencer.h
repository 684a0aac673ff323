//===- Silencer.h - Trying a verifier without its errors --------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_SILENCER_H
#define SCALPEL_SUPPORT_SILENCER_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SaveAndRestore.h"

#include <thread>

namespace mlir::scalpel {

/// Hides the diagnostics of the thread that made it, at chosen times. A handler
/// also hears those of other threads, and lets them through.
class Silencer {
public:
  explicit Silencer(MLIRContext *context)
      : handler(context, [this](Diagnostic &) {
          return success(std::this_thread::get_id() == thread && isOn);
        }) {}
  Silencer(const Silencer &) = delete;

  /// Hides them while the result lives.
  [[nodiscard]] llvm::SaveAndRestore<bool> silence() { return {isOn, true}; }

private:
  std::thread::id thread = std::this_thread::get_id();
  bool isOn = false;
  ScopedDiagnosticHandler handler;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_SILENCER_H
