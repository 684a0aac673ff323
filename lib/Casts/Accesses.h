//===- Accesses.h - Users that take a memref of any type --------*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_ACCESSES_H
#define SCALPEL_LIB_CASTS_ACCESSES_H

#include "scalpel/Support/Layout.h"

#include "mlir/IR/Value.h"

namespace mlir::scalpel::casts {

/// Whether `use` only reads the sizes of its memref or reaches elements by
/// index, and stays valid if the memref gets `layout`, of the same rank.
bool isAccessThatAccepts(OpOperand &use, const Layout &layout);

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_ACCESSES_H
