//===- Call.h - Passing arrays to and from compiled code --------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_CALL_H
#define SCALPEL_LIB_EXECUTION_CALL_H

#include "Jit.h"
#include "Signature.h"
#include "scalpel/Execution/Experiment.h"

namespace mlir::scalpel::execution {

/// Adds a function `name` that calls `callee`, and takes and returns only
/// tensors and memrefs, so that all that crosses the boundary is descriptors.
/// Scalars and vectors travel in memref arguments, results after the others.
void addEntry(func::FuncOp callee, const Signature &signature, StringRef name);

/// Checks that a lowered entry, which may be null, takes descriptors as `Call`
/// passes them.
llvm::Error checkLoweredEntry(Operation *lowered, const Signature &signature);

/// Whether `program` may rely on more than its types say about the layout of a
/// memref, as a cast to static strides does.
bool assumesLayouts(ArrayRef<Operation *> program);

/// The memory for calling an entry on one set of inputs.
class Call {
public:
  /// `signature` accepts `inputs`, and outlives the call. With `leavesGaps`, a
  /// memref's dynamic offset is not 0 and its dynamic strides are not dense.
  Call(const Signature &signature, ArrayRef<Array> inputs, bool leavesGaps);
  Call(const Call &) = delete;

  /// Puts the inputs in place. A call may overwrite even its tensors.
  void loadInputs();
  void invoke(Jit::Function entry) { entry(pointers.data()); }
  /// The results and the memref arguments.
  std::vector<Output> readOutputs() const;

private:
  struct Buffer {
    Array input;
    std::vector<char> storage;
    /// The allocated and aligned pointers, offset, sizes and strides.
    std::vector<int64_t> descriptor;
  };

  void addBuffer(const Port &port, Array input);

  const Signature &signature;
  bool leavesGaps;
  std::vector<Buffer> buffers;
  std::vector<int64_t> argumentWords, resultWords;
  std::vector<void *> pointers;
};

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_CALL_H
