//===- Table.h - Parking values in memory -----------------------*- C++ -*-===//
//
// Bufferization and LLVM take quadratic time in the values that are alive at
// once. A value that waits in a table is not one of those.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EXECUTION_TABLE_H
#define SCALPEL_LIB_EXECUTION_TABLE_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::scalpel::execution {

/// A buffer of 64-bit words that holds scalars and descriptors. Each access is
/// one placeholder op until `expandTableAccesses`, so that splitting a function
/// moves it as a whole and does not take it for the user's own `to_tensor`.
struct Table {
  static MemRefType getType(MLIRContext *context);

  /// The words that a value of `type` takes, or 0 if no table can hold it.
  static size_t countWords(Type type);

  /// Reads the place at `word`. A tensor must be read only once.
  Value read(ImplicitLocOpBuilder &builder, size_t word, Type type) const;

  /// Writes `value` there, or for a tensor, a copy of it.
  void write(ImplicitLocOpBuilder &builder, size_t word, Value value) const;

  Value buffer;
};

bool isTableAccess(Operation *op);
void expandTableAccesses(ModuleOp module);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_TABLE_H
