//===- ViewPlanner.h - One plan for all views that are alike ----*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_VIEWPLANNER_H
#define SCALPEL_LIB_CASTS_VIEWPLANNER_H

#include "ViewPlan.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace mlir::scalpel::casts {

/// Plans views, once for all that are alike: tiled and unrolled code has few
/// kinds of them. No op may be erased while it is in use.
class ViewPlanner {
public:
  /// Plans `view` for a `source` type that implies its present one. The result
  /// lives as long as the planner.
  const Decision<ViewPlan> &plan(Operation *view, MemRefType source);

private:
  /// All that a plan depends on, as uniqued types and attributes.
  using Key = SmallVector<const void *, 12>;
  Key getKey(Operation *view, MemRefType source);

  llvm::SmallDenseMap<Value, Attribute> constants;
  llvm::SmallDenseMap<ArrayRef<const void *>, Decision<ViewPlan> *> plans;
  llvm::BumpPtrAllocator keyStorage;
  llvm::SpecificBumpPtrAllocator<Decision<ViewPlan>> planStorage;
};

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_VIEWPLANNER_H
