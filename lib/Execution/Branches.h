//===- Branches.h - Bufferizing a region of several blocks ------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_BRANCHES_H
#define SCALPEL_LIB_EXECUTION_BRANCHES_H

#include "TensorUses.h"

namespace mlir::scalpel::execution {

/// Gives a copy to each op in `region` that would overwrite a tensor which is
/// still needed. Bufferization misses such a write if the tensor is an argument
/// of another block, or if a loop of blocks reads it in a nested region.
void copyTensorsInUse(Region &region, TensorUses &uses);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_BRANCHES_H
