//===- BareErrors.h - Cheap errors for verifiers on trial -------*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_BAREERRORS_H
#define SCALPEL_LIB_TRANSFORMOPS_BAREERRORS_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace mlir::scalpel {

/// While it lives, an op's error does not print the op. That names every value
/// of its function, which is quadratic for a rewrite that tries many verifiers.
/// All threads share the switch, so it stays if other passes may be at work.
class BareErrors {
public:
  explicit BareErrors(transform::TransformState &state)
      : context(state.getTopLevel()->getContext()),
        switches(context->shouldPrintOpOnDiagnostic() &&
                 (!state.getTopLevel()->getParentOp() ||
                  !context->isMultithreadingEnabled())) {
    if (switches)
      context->printOpOnDiagnostic(false);
  }
  BareErrors(const BareErrors &) = delete;
  ~BareErrors() {
    if (switches)
      context->printOpOnDiagnostic(true);
  }

private:
  MLIRContext *context;
  bool switches;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_BAREERRORS_H
