//===- ViewPlan.cpp - One view of a more static source --------------------===//

#include "ViewPlan.h"

#include "ExpandedSizes.h"
#include "scalpel/Support/DroppedDims.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

static constexpr int64_t kDynamic = ShapedType::kDynamic;

using Indices = SmallVectorImpl<int64_t>;

bool casts::isFoldableView(Operation *op) {
  return isa<memref::ExpandShapeOp, memref::CollapseShapeOp, memref::SubViewOp,
             memref::TransposeOp>(op);
}

static GroupLengths getGroupLengths(ArrayAttr reassociation) {
  GroupLengths lengths;
  for (ArrayAttr group : reassociation.getAsRange<ArrayAttr>())
    lengths.push_back(group.size());
  return lengths;
}

static Decision<Layout> inferLayout(memref::ExpandShapeOp op,
                                    const Layout &source, Indices &indices) {
  GroupLengths groups = getGroupLengths(op.getReassociation());
  Decision<Extents> sizes = inferExpandedSizes(op, groups, source.sizes);
  if (!sizes)
    return sizes.getRefusal();
  for (auto [size, old] : llvm::zip_equal(*sizes, op.getStaticOutputShape()))
    indices.push_back(size == kDynamic ? old : size);
  return source.expand(groups, *sizes);
}

static Decision<Layout> inferLayout(memref::CollapseShapeOp op,
                                    const Layout &source, Indices &) {
  return source.collapse(getGroupLengths(op.getReassociation()));
}

static Decision<Layout> inferLayout(memref::TransposeOp op,
                                    const Layout &source, Indices &) {
  Layout result{{}, {}, source.offset};
  for (AffineExpr expr : op.getPermutation().getResults()) {
    unsigned dim = cast<AffineDimExpr>(expr).getPosition();
    result.sizes.push_back(source.sizes[dim]);
    result.strides.push_back(source.strides[dim]);
  }
  return result;
}

/// Appends `statics` to `indices`, with the constants among `operands`.
static void appendConstified(ArrayRef<int64_t> statics, ValueRange operands,
                             Indices &indices) {
  auto operand = operands.begin();
  for (int64_t index : statics)
    indices.push_back(index != kDynamic
                          ? index
                          : getConstantIntValue(*operand++).value_or(kDynamic));
}

static Decision<Layout> inferLayout(memref::SubViewOp op, const Layout &source,
                                    Indices &indices) {
  appendConstified(op.getStaticOffsets(), op.getOffsets(), indices);
  appendConstified(op.getStaticSizes(), op.getSizes(), indices);
  appendConstified(op.getStaticStrides(), op.getStrides(), indices);
  size_t rank = source.sizes.size();
  ArrayRef<int64_t> offsets = ArrayRef(indices).take_front(rank);
  ArrayRef<int64_t> sizes = ArrayRef(indices).slice(rank, rank);
  ArrayRef<int64_t> steps = ArrayRef(indices).take_back(rank);
  for (int64_t index : ArrayRef(indices).drop_back(rank))
    if (index < 0 && index != kDynamic)
      return Refusal("an offset or size of the subview is negative (", index,
                     ")");
  if (!verifyInBoundsSlice(source.sizes, offsets, sizes, steps).isValid)
    return Refusal("the subview would be out of bounds: ",
                   verifyInBoundsSlice(source.sizes, offsets, sizes, steps,
                                       /*generateErrorMessage=*/true)
                       .errorMessage);

  Decision<Layout> full = source.slice(offsets, sizes, steps);
  if (!full || op.getType().getShape().size() == rank)
    return full;

  Decision<llvm::SmallBitVector> dropped = findDroppedDims(op);
  if (!dropped)
    return dropped.getRefusal();
  if (!isGuessedRight(*full, *dropped, full->strides))
    return Refusal("MLIR could not tell from the new type which unit "
                   "dimensions the subview drops");
  return full->drop(*dropped);
}

SmallVector<DenseI64ArrayAttr, 3> casts::getIndexLists(Operation *view) {
  if (auto op = dyn_cast<memref::ExpandShapeOp>(view))
    return {op.getStaticOutputShapeAttr()};
  if (auto op = dyn_cast<memref::SubViewOp>(view))
    return {op.getStaticOffsetsAttr(), op.getStaticSizesAttr(),
            op.getStaticStridesAttr()};
  return {};
}

/// Cuts `indices` into lists as long as those of `view`.
static SmallVector<DenseI64ArrayAttr, 3>
makeIndexLists(Operation *view, ArrayRef<int64_t> indices) {
  SmallVector<DenseI64ArrayAttr, 3> lists = getIndexLists(view);
  for (DenseI64ArrayAttr &list : lists) {
    ArrayRef<int64_t> entries = indices.take_front(list.size());
    indices = indices.drop_front(list.size());
    if (entries != list.asArrayRef())
      list = DenseI64ArrayAttr::get(view->getContext(), entries);
  }
  return lists;
}

// Whatever this reads of `view` must be in `ViewPlanner::getKey`.
Decision<ViewPlan> casts::planView(Operation *view, const Layout &source) {
  SmallVector<int64_t, 12> indices;
  Decision<Layout> layout =
      TypeSwitch<Operation *, Decision<Layout>>(view)
          .Case<memref::ExpandShapeOp, memref::CollapseShapeOp,
                memref::SubViewOp, memref::TransposeOp>(
              [&](auto op) { return inferLayout(op, source, indices); })
          .DefaultUnreachable("not a view");
  if (!layout)
    return layout.getRefusal();

  auto oldType = cast<MemRefType>(view->getResult(0).getType());
  Decision<Layout> old = Layout::of(oldType);
  if (!old)
    return old.getRefusal();
  MemRefType type = layout->getType(oldType);
  if (!layout->agreesWith(*old))
    return Refusal("the view would have type ", type, ", which contradicts ",
                   oldType);
  // These two ops allow any spelling of a layout, so keep the user's.
  if (isa<memref::SubViewOp, memref::TransposeOp>(view) &&
      old->implies(*layout))
    type = oldType;
  // The next view goes by the type, in which MLIR may see the identity layout.
  return ViewPlan{*Layout::of(type), type, layout->implies(*old),
                  makeIndexLists(view, indices)};
}

/// Drops those of `operands` that are static in `newList`.
static void dropOperands(ArrayRef<int64_t> oldList, ArrayRef<int64_t> newList,
                         MutableOperandRange operands,
                         SmallVectorImpl<Value> &released) {
  unsigned position = 0;
  for (auto [before, after] : llvm::zip_equal(oldList, newList)) {
    if (after == kDynamic) {
      ++position;
    } else if (before == kDynamic) {
      released.push_back(operands[position].get());
      operands.erase(position);
    }
  }
}

void casts::applyViewPlan(Operation *view, const ViewPlan &plan,
                          SmallVectorImpl<Value> &released) {
  view->getResult(0).setType(plan.type);
  ArrayRef<DenseI64ArrayAttr> lists = plan.indexLists;
  if (auto op = dyn_cast<memref::ExpandShapeOp>(view)) {
    dropOperands(op.getStaticOutputShape(), lists[0],
                 op.getOutputShapeMutable(), released);
    op.setStaticOutputShapeAttr(lists[0]);
  } else if (auto op = dyn_cast<memref::SubViewOp>(view)) {
    dropOperands(op.getStaticOffsets(), lists[0], op.getOffsetsMutable(),
                 released);
    dropOperands(op.getStaticSizes(), lists[1], op.getSizesMutable(), released);
    dropOperands(op.getStaticStrides(), lists[2], op.getStridesMutable(),
                 released);
    op.setStaticOffsetsAttr(lists[0]);
    op.setStaticSizesAttr(lists[1]);
    op.setStaticStridesAttr(lists[2]);
  }
}
