//===- Jit.h - Compiling a lowered module in memory -------------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_JIT_H
#define SCALPEL_LIB_EXECUTION_JIT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace mlir::scalpel::execution {

/// Compiled code, for use in a child process.
class Jit {
public:
  /// Takes a pointer to each argument, and then one to the results.
  using Function = void (*)(void **);

  /// Decides how far the code is optimized. A light run takes less time than
  /// any optimization would.
  enum class Purpose { LightRun, Run, Timing };

  /// Code that is not for timing gets its heap buffers filled with ones, so
  /// that reading what it never wrote gives NaN, every time.
  static llvm::Expected<std::unique_ptr<Jit>>
  create(ModuleOp module, ArrayRef<std::string> sharedLibraries,
         Purpose purpose);
  ~Jit();

  llvm::Expected<Function> findFunction(StringRef name) const;
  llvm::Expected<void *> findGlobal(StringRef name) const;

  /// Frees what compiled code has allocated and not freed.
  static void freeBuffers();

private:
  std::unique_ptr<ExecutionEngine> engine;
};

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_JIT_H
