//===- Signature.h - What a function takes and returns ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_SIGNATURE_H
#define SCALPEL_LIB_EXECUTION_SIGNATURE_H

#include "scalpel/Execution/Array.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

namespace mlir::scalpel::execution {

/// An argument or a result.
struct Port {
  /// Tensors and memrefs, as opposed to scalars and vectors.
  bool isBuffer() const { return isa<TensorType, BaseMemRefType>(type); }
  bool isUnranked() const {
    return isa<UnrankedTensorType, UnrankedMemRefType>(type);
  }
  /// Empty for a scalar, and if unranked.
  ArrayRef<int64_t> getShape() const;
  bool hasStaticShape() const;
  bool accepts(ArrayRef<int64_t> shape) const;

  Type type;
  ElementType element;
};

struct Signature {
  /// Fails for a declaration, and for a type whose data is no `Array`.
  static llvm::Expected<Signature> get(func::FuncOp function);

  SmallVector<Port> arguments, results;
};

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_SIGNATURE_H
