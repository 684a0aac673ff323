//===- Lowering.h - Lowering with upstream's passes -------------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_LOWERING_H
#define SCALPEL_LIB_EXECUTION_LOWERING_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::scalpel::execution {

/// Lowers `module` to the LLVM dialect with `pipeline`, or with the default if
/// that is empty, announcing each pass as a step of the child process. Calls
/// `onBufferized` once, as soon as no tensor is left. Emits an error that names
/// the pass or the op at fault.
LogicalResult lowerToLLVM(ModuleOp module, StringRef pipeline, bool isTimed,
                          function_ref<void()> onBufferized);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_LOWERING_H
