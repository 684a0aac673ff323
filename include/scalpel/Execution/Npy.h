//===- Npy.h - Reading NumPy's .npy files -----------------------*- C++ -*-===//

#ifndef SCALPEL_EXECUTION_NPY_H
#define SCALPEL_EXECUTION_NPY_H

#include "scalpel/Execution/Array.h"

#include "llvm/Support/Error.h"

namespace mlir::scalpel {

/// Parses the contents of a `.npy` file of booleans, integers or floats, in any
/// version of the format, byte order and element order.
llvm::Expected<Array> parseNpy(StringRef contents);

} // namespace mlir::scalpel

#endif // SCALPEL_EXECUTION_NPY_H
