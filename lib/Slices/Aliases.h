//===- Aliases.h - Which tensors bufferize to one buffer --------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_ALIASES_H
#define SCALPEL_LIB_SLICES_ALIASES_H

#include "Slice.h"

namespace mlir::scalpel::slices {

/// How many steps a walk back along one buffer may take.
inline constexpr size_t kMaxBufferSources = 256;

/// Whether the result of `op` is another view of its first operand.
bool isView(Operation *op);

/// The value that may go on in the buffer of the operand `use` with no write in
/// between, or null: a view, a reshape, or the result of a choice.
Value getAlias(OpOperand &use);

/// The reverse of that, for an alias that is no view.
SmallVector<Value, 2> getChoices(Value value);

/// Whether the owner of `use` updates the operand in place if it can.
bool isDestination(OpOperand &use);

/// The value whose buffer `value` reuses if it is bufferized in place, or null.
Value getBufferSource(Value value);

/// The read whose buffer `value` lives in, or null.
Slice findReadUnder(Value value);

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_ALIASES_H
