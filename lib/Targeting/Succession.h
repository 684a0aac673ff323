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
  /// If `op` is a root without results, returns the new op of its name, if any.
  /// No value tells a listener of that one.
  Operation *noteErased(Operation *op);

  /// Hands the attributes on, if the root is gone and has an heir.
  void finish(RewriterBase &rewriter);

private:
  bool isCopyOfInner(Operation *op) const;
  Operation *findNamesake() const;
  Operation *findHeir(ArrayRef<Operation *> candidates) const;

  /// Null once it is erased.
  Operation *root = nullptr;
  std::optional<OperationName> name;
  bool hadResults = false;
  SmallVector<NamedAttribute> attributes;
  /// Kept only if there are attributes.
  OpList created;
  /// The new ops of the root's name, but for those inside the one before.
  SmallVector<Operation *> namesakes;
  /// Those of the ops that were erased inside the root, and so of their copies.
  DenseSet<Location> innerLocations;
  Operation *replacement = nullptr;
};

} // namespace mlir::scalpel::targeting

#endif // SCALPEL_LIB_TARGETING_SUCCESSION_H
