//===- ViewPlanner.cpp - One plan for all views that are alike ------------===//

#include "ViewPlanner.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

/// A look-up in a larger table would cost more than it saves.
static constexpr size_t kMaxKeys = 1024;

ViewPlanner::Key ViewPlanner::getKey(Operation *view, MemRefType source) {
  Key key = {view->getName().getAsOpaquePointer(), source.getAsOpaquePointer(),
             view->getOperand(0).getType().getAsOpaquePointer(),
             view->getResult(0).getType().getAsOpaquePointer()};
  TypeSwitch<Operation *>(view)
      .Case<memref::ExpandShapeOp, memref::CollapseShapeOp>([&](auto op) {
        key.push_back(op.getReassociationAttr().getAsOpaquePointer());
      })
      .Case([&](memref::TransposeOp op) {
        key.push_back(op.getPermutationAttr().getAsOpaquePointer());
      });
  for (Attribute list : getIndexLists(view))
    key.push_back(list.getAsOpaquePointer());

  // Of a run-time index, it matters only which others are the same value.
  OperandRange indices = view->getOperands().drop_front();
  for (auto [position, index] : llvm::enumerate(indices)) {
    auto [entry, isNew] = constants.try_emplace(index);
    if (isNew)
      matchPattern(index, m_Constant(&entry->second));
    key.push_back(entry->second.getAsOpaquePointer());
    for (Value earlier : indices.take_front(position))
      key.push_back(earlier == index ? key.front() : nullptr);
  }
  return key;
}

SharedPlan ViewPlanner::plan(Operation *view, MemRefType source) {
  Key key = getKey(view, source);
  std::lock_guard<std::mutex> lock(cache.mutex);
  if (SharedPlan known = cache.plans.lookup(key))
    return known;
  if (cache.plans.size() == kMaxKeys) {
    cache.plans.clear();
    cache.keyStorage.Reset();
  }
  return cache.plans[ArrayRef(key).copy(cache.keyStorage)] =
             std::make_shared<Decision<ViewPlan>>(
                 planView(view, *Layout::of(source)));
}
