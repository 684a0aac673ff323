//===- Silencer.h - Trying a verifier without its errors --------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_SILENCER_H
#define SCALPEL_SUPPORT_SILENCER_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/SaveAndRestore.h"

#include <thread>

namespace mlir::scalpel {

/// Runs verifiers with their diagnostics hidden. A handler also hears those of
/// other threads, and lets them through.
class Silencer {
public:
  /// `hasWholeProgram` says that no pass is at work beside the caller.
  Silencer(MLIRContext *context, bool hasWholeProgram)
      : isAlone(hasWholeProgram || !context->isMultithreadingEnabled()),
        handler(context, [this](Diagnostic &) {
          return success(std::this_thread::get_id() == thread && isOn);
        }) {}
  Silencer(const Silencer &) = delete;

  /// Verifies `op` without the ops inside it.
  bool verifies(Operation *op) {
    // To print the op for an error, MLIR names every value of its function. The
    // switch for that is shared by all threads.
    MLIRContext *context = op->getContext();
    bool stopsPrinting = isAlone && context->shouldPrintOpOnDiagnostic();
    if (stopsPrinting)
      context->printOpOnDiagnostic(false);
    llvm::SaveAndRestore silent(isOn, true);
    LogicalResult result = op->getName().verifyInvariants(op);
    if (stopsPrinting)
      context->printOpOnDiagnostic(true);
    return succeeded(result);
  }

private:
  std::thread::id thread = std::this_thread::get_id();
  bool isAlone, isOn = false;
  ScopedDiagnosticHandler handler;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_SILENCER_H
