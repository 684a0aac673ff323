//===- ViewPlanner.h - One plan for all views that are alike ----*- C++ -*-===//

#ifndef SCALPEL_LIB_CASTS_VIEWPLANNER_H
#define SCALPEL_LIB_CASTS_VIEWPLANNER_H

#include "ViewPlan.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <memory>
#include <mutex>

namespace mlir::scalpel::casts {

using SharedPlan = std::shared_ptr<const Decision<ViewPlan>>;

/// The latest plans. It holds nothing of the IR, so a pattern can keep one
/// for all its roots, on any number of threads.
class PlanCache {
  friend class ViewPlanner;

  std::mutex mutex;
  DenseMap<ArrayRef<const void *>, SharedPlan> plans;
  llvm::BumpPtrAllocator keyStorage;
};

/// Plans views, once for all that are alike: tiled and unrolled code has few
/// kinds of them.
class ViewPlanner {
public:
  explicit ViewPlanner(PlanCache &cache) : cache(cache) {}

  /// Plans `view` for a `source` type that implies its present one.
  SharedPlan plan(Operation *view, MemRefType source);

  /// Must be called after index values are erased.
  void forgetValues() { constants.clear(); }

private:
  /// All that a plan depends on, as uniqued types and attributes.
  using Key = SmallVector<const void *, 12>;
  Key getKey(Operation *view, MemRefType source);

  PlanCache &cache;
  llvm::SmallDenseMap<Value, Attribute> constants;
};

} // namespace mlir::scalpel::casts

#endif // SCALPEL_LIB_CASTS_VIEWPLANNER_H
