//===- Call.h - Passing arrays to and from compiled code --------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_CALL_H
#define SCALPEL_LIB_EXECUTION_CALL_H

#include "Jit.h"
#include "Signature.h"
#include "scalpel/Execution/Experiment.h"

namespace mlir::scalpel::execution {

/// Whether `symbol` may rely on more than its types say about the layout of a
/// memref, as a cast to static strides does.
bool assumesLayouts(Operation *symbol);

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
  /// The descriptors of those two, if the signature uses tables.
  std::vector<int64_t> tableWords;
  std::vector<void *> pointers;
};

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_CALL_H
