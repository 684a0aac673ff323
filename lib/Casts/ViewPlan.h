//===- ViewPlan.h - One view of a more static source ------------*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_VIEWPLAN_H
#define SCALPEL_LIB_CASTS_VIEWPLAN_H

#include "scalpel/Support/Layout.h"

#include "mlir/IR/Operation.h"

namespace mlir::scalpel::casts {

/// Whether `op` is an expand_shape, collapse_shape, subview or transpose. The
/// source of each is its first operand.
bool isFoldableView(Operation *op);

/// What a view becomes when its source gets a more static type.
struct ViewPlan {
  Layout layout;
  MemRefType type;
  /// Whether `type` says all that the old result type did.
  bool impliesOldType;
  /// The new values of the op's lists of static indices.
  SmallVector<DenseI64ArrayAttr, 3> indexLists;
};

/// The lists of static indices that `view` has, in the order of its operands.
SmallVector<DenseI64ArrayAttr, 3> getIndexLists(Operation *view);

/// Plans `view` for a source with a layout that implies its present one.
Decision<ViewPlan> planView(Operation *view, const Layout &source);

/// Gives `view` its new type and indices, and adds the operands that it no
/// longer uses to `released`. Call it inside `modifyOpInPlace`.
void applyViewPlan(Operation *view, const ViewPlan &plan,
                   SmallVectorImpl<Value> &released);

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_VIEWPLAN_H
