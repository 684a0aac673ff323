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

/// `full` without the dimensions in `dropped`.
static Layout dropDims(const Layout &full,
                       const llvm::SmallBitVector &dropped) {
  Layout result{{}, {}, full.offset};
  for (auto [dim, size, stride] : llvm::enumerate(full.sizes, full.strides)) {
    if (dropped.test(dim))
      continue;
    result.sizes.push_back(size);
    result.strides.push_back(stride);
  }
  return result;
}

/// Whether MLIR would read a subview from `full` to `reduced` as it is meant.
/// Of the unit dimensions with one stride, MLIR takes the first to be dropped.
static bool isReadAsMeant(const Layout &full, const Layout &reduced) {
  llvm::SmallBitVector dropped(full.sizes.size());
  Extents remaining = full.strides;
  for (auto [dim, size, stride] : llvm::enumerate(full.sizes, full.strides)) {
    if (size == 1 &&
        llvm::count(remaining, stride) > llvm::count(reduced.strides, stride)) {
      remaining.erase(llvm::find(remaining, stride));
      dropped.set(dim);
    }
  }
  Layout read = dropDims(full, dropped);
  return read.sizes == reduced.sizes && read.strides == reduced.strides;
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

  Layout full{Extents(sizes), {}, source.offset};
  ExtentMath math;
  for (auto [offset, step, stride] :
       llvm::zip_equal(offsets, steps, source.strides)) {
    full.offset = math.add(full.offset, math.multiply(offset, stride));
    full.strides.push_back(math.multiply(step, stride));
  }
  if (math.overflowed())
    return ExtentMath::getRefusal();
  if (op.getType().getShape().size() == rank)
    return full;

  Decision<llvm::SmallBitVector> dropped = findDroppedDims(op);
  if (!dropped)
    return dropped.getRefusal();
  Layout reduced = dropDims(full, *dropped);
  if (!isReadAsMeant(full, reduced))
    return Refusal("MLIR could not tell from the new type which unit "
                   "dimensions the subview drops");
  return reduced;
}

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
  return ViewPlan{view, *Layout::of(type), type, layout->implies(*old),
                  std::move(indices)};
}

/// Takes one list off the front of `indices`, and drops those of `operands`
/// that it makes static. Returns the list as an attribute.
static DenseI64ArrayAttr takeList(ArrayRef<int64_t> &indices,
                                  DenseI64ArrayAttr oldList,
                                  MutableOperandRange operands,
                                  SmallVectorImpl<Value> &released) {
  ArrayRef<int64_t> old = oldList.asArrayRef();
  ArrayRef<int64_t> list = indices.take_front(old.size());
  indices = indices.drop_front(old.size());
  if (list == old)
    return oldList;
  SmallVector<Value> kept;
  unsigned position = 0;
  for (auto [before, after] : llvm::zip_equal(old, list))
    if (before == kDynamic)
      (after == kDynamic ? kept : released)
          .push_back(operands[position++].get());
  operands.assign(kept);
  return DenseI64ArrayAttr::get(oldList.getContext(), list);
}

void casts::applyViewPlan(const ViewPlan &plan,
                          SmallVectorImpl<Value> &released) {
  plan.view->getResult(0).setType(plan.type);
  ArrayRef<int64_t> indices = plan.indices;
  if (auto op = dyn_cast<memref::ExpandShapeOp>(plan.view)) {
    op.setStaticOutputShapeAttr(takeList(indices, op.getStaticOutputShapeAttr(),
                                         op.getOutputShapeMutable(), released));
  } else if (auto op = dyn_cast<memref::SubViewOp>(plan.view)) {
    op.setStaticOffsetsAttr(takeList(indices, op.getStaticOffsetsAttr(),
                                     op.getOffsetsMutable(), released));
    op.setStaticSizesAttr(takeList(indices, op.getStaticSizesAttr(),
                                   op.getSizesMutable(), released));
    op.setStaticStridesAttr(takeList(indices, op.getStaticStridesAttr(),
                                     op.getStridesMutable(), released));
  }
}
