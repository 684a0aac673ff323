//===- ChildProcess.h - Running code that may crash or hang -----*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_CHILDPROCESS_H
#define SCALPEL_LIB_EXECUTION_CHILDPROCESS_H

#include "scalpel/Execution/RunOptions.h"

#include "llvm/Support/Error.h"

namespace mlir::scalpel::execution {

/// The child's means of talking to its parent.
namespace child {

/// Sends the parts as one message.
void send(ArrayRef<StringRef> parts);

/// Says what the child does from now on, and restarts the clock.
void beginStep(const Twine &step);

/// Ends the child, as having run out of memory.
[[noreturn]] void exitOutOfMemory();

/// What has been written to the standard output since the last call.
std::string takeStandardOutput();

/// What has been written to the standard error.
std::string getStandardError();

} // namespace child

/// Runs `body` in a forked process, under the limits of `options`, and passes
/// its messages to `receive`. Its standard streams are its own. Fails, saying
/// how and in which step, if `body` does not return.
llvm::Error runInChild(const RunOptions &options, function_ref<void()> body,
                       function_ref<void(StringRef)> receive);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_CHILDPROCESS_H
