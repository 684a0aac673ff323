//===- ViewPlan.h - One view of a more static source ------------*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_VIEWPLAN_H
#define SCALPEL_LIB_CASTS_VIEWPLAN_H

#include "Layout.h"

#include "mlir/IR/Operation.h"

namespace mlir::scalpel::casts {

/// Whether `op` is an expand_shape, collapse_shape, subview or transpose. The
/// source of each is its first operand.
bool isFoldableView(Operation *op);

/// What a view becomes when its source gets a more static type.
struct ViewPlan {
  Operation *view;
  Layout layout;
  MemRefType type;
  /// Whether `type` says all that the old result type did.
  bool impliesOldType;
  /// The new static entries of the op's index lists, one list after another.
  SmallVector<int64_t, 12> indices;
};

/// Plans `view` for a source with a layout that implies its present one.
Decision<ViewPlan> planView(Operation *view, const Layout &source);

/// Gives the view its new type and indices, and adds the operands that it no
/// longer uses to `released`. Call it inside `modifyOpInPlace`.
void applyViewPlan(const ViewPlan &plan, SmallVectorImpl<Value> &released);

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_VIEWPLAN_H
