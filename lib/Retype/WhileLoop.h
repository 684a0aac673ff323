//===- WhileLoop.h - What a loop's condition is made of ---------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_WHILELOOP_H
#define SCALPEL_LIB_RETYPE_WHILELOOP_H

#include "scalpel/Support/CallIndex.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::scalpel::retype {

/// An `scf.while` or a `tosa.while_loop`.
class WhileLoop {
public:
  /// Nothing if `op` is neither.
  static std::optional<WhileLoop> get(Operation *op);

  /// The comparisons that its condition is made of, in any way. Nothing if
  /// the condition is too large to tell.
  std::optional<SmallVector<Operation *>>
  findTests(const CallIndex &calls) const;

  /// The ops that end the loop by themselves, each with the outcome that lets
  /// it go on.
  llvm::MapVector<Operation *, bool> findRequirements() const;

  /// Whether `test` compares a fixed value with one that each turn changes by a
  /// fixed step or factor.
  bool counts(Operation *test) const;

  /// The constant that `value` is in each turn, or null.
  Attribute findConstant(Value value) const;

private:
  explicit WhileLoop(Operation *op)
      : op(op), head(&op->getRegion(0).front()),
        body(&op->getRegion(1).front()) {}

  Value getCondition() const { return head->back().getOperand(0); }
  Value stepBack(Value value) const;
  Value findSource(Value value) const;
  bool isOutside(Value value) const;
  bool isFixed(Value value) const;
  bool isCounter(Value value) const;

  Operation *op;
  Block *head, *body;
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_WHILELOOP_H
