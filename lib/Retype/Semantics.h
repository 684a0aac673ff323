//===- Semantics.h - What each op does with its elements --------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_SEMANTICS_H
#define SCALPEL_LIB_RETYPE_SEMANTICS_H

#include "Node.h"
#include "Retyping.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::scalpel::retype {

/// What retyping needs to know of an op, apart from its regions.
struct Semantics {
  enum Kind : uint8_t {
    Move,
    /// Picks among its operands by their order, which quantization keeps.
    Order,
    Arithmetic,
    /// A TOSA op that names its own accumulator type.
    Convolution,
    /// TOSA's matmul, which can return a wider type than it reads.
    Matmul,
    Sum,
    Sensitive,
    /// Gives other results at another integer width.
    WidthBound,
    Cast,
    /// Works on bits or memory, or is unknown.
    Opaque,
  };

  Kind kind;
  /// The effects on the first operand, and on the others.
  Effect first = Effect::Mix;
  Effect rest = Effect::Mix;
  bool adds = false;
  bool scales = false;
  Misfits absorbed = 0;
  /// Whether only the op's verifier can tell which types it accepts.
  bool isChoosy = false;
  bool needsDigits = false;
  bool magnifies = false;
  /// Whether it is an `Order`, or the same for unsigned integers.
  bool picks = false;
  /// Whether `generic_ops` names it.
  bool isGeneric = false;
};

class SemanticsTable {
public:
  explicit SemanticsTable(const Retyping &retyping) : retyping(retyping) {}

  Semantics get(Operation *op);

private:
  const Retyping &retyping;
  llvm::SmallDenseMap<void *, Semantics, 32> byName;
};

/// If `op` is a select that acts as a maximum or a minimum, its comparison.
Operation *getOrderingComparison(Operation *op);

/// Whether `op` only copies its one input to all of its one result.
bool isPureCopy(linalg::LinalgOp op);

/// Whether `op` adds up products of its two inputs, which it may extend first.
bool isContraction(linalg::LinalgOp op);

/// Whether `op` derives its body from its name and types.
inline bool isNamed(linalg::LinalgOp op) {
  return !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op);
}

/// Whether the named op would take integer operands for unsigned ones.
bool castsUnsigned(linalg::LinalgOp op);

/// The operand that `value` stands for, if it is an argument of a linalg body.
/// Otherwise, `value` itself.
Value lookThroughBody(Value value);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_SEMANTICS_H
