//===- Succession.h - Handing on a root's attributes ------------*- C++ -*-===//

#ifndef SCALPEL_LIB_TARGETING_SUCCESSION_H
#define SCALPEL_LIB_TARGETING_SUCCESSION_H

#include "scalpel/Support/OpList.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel::targeting {

/// Most patterns drop the discardable attributes of the op that they replace.
/// This follows one rewrite, and gives them to the new op that does the root's
/// job. Tell it of each change before the change is made.
class Succession {
public:
  /// Starts on a rewrite of `op`.
  void begin(Operation *op);

  void noteCreated(Operation *op);
  void noteReplaced(Operation *op, ValueRange values);
  void noteErased(Operation *op);

  /// Hands the attributes on, if the root is gone and has an heir.
  void finish(RewriterBase &rewriter);

private:
  Operation *findHeir(ArrayRef<Operation *> candidates) const;

  /// Null once it is erased, and if it has no attributes to hand on.
  Operation *root = nullptr;
  std::optional<OperationName> name;
  bool hadResults = false;
  SmallVector<NamedAttribute> attributes;
  OpList created;
  Operation *replacement = nullptr;
};

} // namespace mlir::scalpel::targeting

#endif // SCALPEL_LIB_TARGETING_SUCCESSION_H
