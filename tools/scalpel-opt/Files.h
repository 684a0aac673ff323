//===- Files.h - Reading input and writing output ---------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_FILES_H
#define SCALPEL_TOOLS_SCALPELOPT_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::scalpel::opt {

/// Prints an error that belongs to no place in the IR, and returns failure.
LogicalResult emitToolError(const Twine &message);

/// The contents of a file, or of standard input for "-", without a byte order
/// mark. Prints an error and returns null if it cannot be read.
std::unique_ptr<llvm::MemoryBuffer> readFile(StringRef path);

/// Lets `write` produce a file, or standard output for "-". An existing file is
/// replaced only if `write` succeeds.
LogicalResult writeFile(StringRef path,
                        function_ref<LogicalResult(raw_ostream &)> write);

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_FILES_H
