//===- TensorUses.h - What a use does to a tensor's buffer ------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_TENSORUSES_H
#define SCALPEL_LIB_EXECUTION_TENSORUSES_H

#include "scalpel/Support/CallIndex.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

namespace mlir::scalpel::execution {

/// Says what bufferization does with each use if it makes no copy.
class TensorUses {
public:
  explicit TensorUses(const CallIndex &calls) : calls(calls), state(options) {}

  /// Whether the user may write to the buffer, or give it to a block or a
  /// callee that may.
  bool takesBuffer(OpOperand &use) { return takesBuffer(use, /*depth=*/0); }

  /// The values that share the buffer, for a use that does not take it.
  SmallVector<Value, 1> getViews(OpOperand &use) const;

  /// `value`, and the values that it may be a view of.
  SetVector<Value> collectViewed(Value value);

private:
  bool takesBuffer(OpOperand &use, unsigned depth);
  bool isOnlyRead(BlockArgument argument, unsigned depth);

  const CallIndex &calls;
  bufferization::BufferizationOptions options;
  bufferization::AnalysisState state;
  DenseMap<Value, bool> onlyRead;
};

/// A new tensor with the elements of `tensor`, which is ranked.
Value createCopy(OpBuilder &builder, Value tensor);

/// Gives `use` a copy of its tensor. No op copies an unranked one, which stays.
void useCopy(OpOperand &use);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_TENSORUSES_H
