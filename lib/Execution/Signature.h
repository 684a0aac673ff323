//===- Signature.h - What a function takes and returns ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_SIGNATURE_H
#define SCALPEL_LIB_EXECUTION_SIGNATURE_H

#include "scalpel/Execution/Array.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

namespace mlir::scalpel::execution {

/// The words of a descriptor that come before its sizes.
inline constexpr size_t kFixedWords = 3;

/// The size of a ranked descriptor, which has a size and a stride for each
/// dimension.
inline size_t countDescriptorWords(size_t rank) {
  return kFixedWords + 2 * rank;
}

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
  /// The size of its descriptor. An unranked one is a rank and a pointer to a
  /// ranked one.
  size_t countWords() const {
    return isUnranked() ? 2 : countDescriptorWords(getShape().size());
  }

  Type type;
  ElementType element;
};

struct Signature {
  /// Fails for a declaration, and for a type whose data is no `Array`.
  static llvm::Expected<Signature> get(func::FuncOp function);

  SmallVector<Port> arguments, results;
  /// Whether the entry takes two tables of descriptors in place of all those.
  bool usesTables = false;
};

/// Gives an integer `element` the scale that `attributes` record, if any.
llvm::Error readScale(DictionaryAttr attributes, ElementType &element);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_SIGNATURE_H
