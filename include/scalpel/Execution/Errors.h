//===- Errors.h - Errors with a message for the user ------------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_ERRORS_H
#define SCALPEL_EXECUTION_ERRORS_H

#include "scalpel/Support/Decision.h"

#include "llvm/Support/Error.h"

namespace mlir::scalpel {

/// An error whose message is the parts, one after another.
template <typename... Parts>
llvm::Error makeError(const Parts &...parts) {
  return llvm::createStringError(concatText(parts...));
}

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_ERRORS_H
