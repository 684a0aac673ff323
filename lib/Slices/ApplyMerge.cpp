//===- ApplyMerge.cpp - Changing the IR as a merge plans ------------------===//

#include "Merge.h"

#include "scalpel/Support/Erasure.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

namespace {
/// Offsets, sizes or strides, as a slice op stores them.
struct MixedList {
  SmallVector<int64_t, 6> stated;
  SmallVector<Value, 4> values;

  void append(Size entry) {
    stated.push_back(entry.stated);
    if (entry.value)
      values.push_back(entry.value);
  }
};

struct Placement {
  MixedList offsets, strides;
};
} // namespace

static Placement buildPlacement(OpBuilder &builder, IndexBuilder &indices,
                                const NewSlice &slice) {
  auto build = [&](const IndexExpr &expr) -> Size {
    if (expr.isConstant())
      return {expr.getConstantTerm(), nullptr};
    return {ShapedType::kDynamic,
            indices.build(builder, slice.op->getLoc(), expr)};
  };
  // A stride would sway MLIR's guess at which unit dimensions are dropped.
  bool isAmbiguous = keepsAndDropsUnits(slice.window);
  Placement placement;
  for (const Span &span : slice.window) {
    placement.offsets.append(build(span.offset));
    placement.strides.append(
        build(span.hasIdleStride && isAmbiguous ? IndexExpr(1) : span.stride));
  }
  return placement;
}

/// Updating in place keeps the op's location, attributes and handles.
static void update(RewriterBase &rewriter, const NewSlice &slice, Value piece,
                   const Placement &placement, Type resultType = nullptr) {
  MixedList sizes;
  for (const Span &span : slice.window)
    sizes.append(span.size);
  const MixedList *lists[] = {&placement.offsets, &sizes, &placement.strides};

  SmallVector<Value, 8> operands;
  if (piece)
    operands.push_back(piece);
  operands.push_back(slice.container);
  size_t firstList = operands.size();

  rewriter.startOpModification(slice.op);
  slice.op.visit([&](auto op) {
    auto &properties = op.getProperties();
    DenseI64ArrayAttr *stated[] = {&properties.static_offsets,
                                   &properties.static_sizes,
                                   &properties.static_strides};
    for (const auto &[index, list, attribute] :
         llvm::enumerate(lists, stated)) {
      llvm::append_range(operands, list->values);
      properties.operandSegmentSizes[firstList + index] = list->values.size();
      if (attribute->asArrayRef() != ArrayRef(list->stated))
        *attribute = rewriter.getDenseI64ArrayAttr(list->stated);
    }
  });
  slice.op->setOperands(operands);
  if (resultType)
    slice.op->getResult(0).setType(resultType);
  rewriter.finalizeOpModification(slice.op);
}

static Value castTo(OpBuilder &builder, Location location, Value value,
                    Type type) {
  if (value.getType() == type)
    return value;
  if (isa<MemRefType>(type))
    return memref::CastOp::create(builder, location, type, value);
  return tensor::CastOp::create(builder, location, type, value);
}

/// Adds unit dimensions to `value` so that it has `sizes`.
static Value expandTo(OpBuilder &builder, Location location, Value value,
                      ArrayRef<Size> sizes) {
  auto type = cast<ShapedType>(value.getType());
  if (type.getRank() == static_cast<int64_t>(sizes.size()))
    return value;
  MixedList list;
  for (Size size : sizes)
    list.append(size);
  SmallVector<OpFoldResult> shape =
      getMixedValues(list.stated, list.values, builder.getContext());
  auto groups = groupUnitDims(type.getShape(), list.stated);
  if (isa<MemRefType>(type))
    return memref::ExpandShapeOp::create(builder, location, list.stated, value,
                                         groups, shape);
  return tensor::ExpandShapeOp::create(
      builder, location, type.clone(list.stated), value, groups, shape);
}

static void rewriteRead(RewriterBase &rewriter, const NewSlice &read,
                        const Placement &placement) {
  Location location = read.op->getLoc();
  Type type = read.op.getPieceType(), containerType = read.container.getType();
  size_t rank = getShape(read.op.getPiece()).size();
  SmallVector<Size> sizes;
  if (read.form != Form::Direct)
    for (size_t dim : llvm::seq(rank))
      sizes.push_back(read.op.getPieceSize(dim));

  if (read.form == Form::Identity) {
    Value whole = read.container;
    if (getShape(whole).size() != rank) {
      whole = castTo(rewriter, location, whole,
                     getPieceType(read.window, containerType, type));
      whole = expandTo(rewriter, location, whole, sizes);
    }
    return rewriter.replaceOp(read.op, castTo(rewriter, location, whole, type));
  }

  std::optional<NewSlice> withoutUnits;
  if (read.form == Form::Expanded) {
    withoutUnits = {read.op, read.container, nullptr,
                    dropUnitDims(read.window)};
    for (Size &size : sizes)
      size = size.foldUnit();
  }
  const NewSlice &stated = withoutUnits ? *withoutUnits : read;
  Type newType = getPieceType(stated.window, containerType, type);
  update(rewriter, stated, nullptr, placement, newType);
  if (newType == type)
    return;

  Value result = read.op.getPiece();
  rewriter.setInsertionPointAfter(read.op);
  Value restored = read.form == Form::Expanded
                       ? expandTo(rewriter, location, result, sizes)
                       : result;
  restored = castTo(rewriter, location, restored, type);
  rewriter.replaceAllUsesExcept(result, restored, read.op->getNextNode());
}

static void rewriteWrite(RewriterBase &rewriter, const NewSlice &write,
                         const Placement &placement) {
  Location location = write.op->getLoc();
  Value piece = write.piece;
  if (write.form == Form::RoundTrip)
    return rewriter.replaceOp(write.op, write.container);
  if (write.form == Form::Identity)
    return rewriter.replaceOp(
        write.op, castTo(rewriter, location, piece, write.container.getType()));
  if (write.form == Form::Expanded)
    piece = expandTo(rewriter, location, piece,
                     llvm::map_to_vector(write.window, [](const Span &span) {
                       return span.size;
                     }));
  update(rewriter, write, piece, placement,
         write.op->getNumResults() ? write.container.getType() : nullptr);
}

/// Replaces the `dim` op `query` with the size that `read` states.
static void answerSizeQuery(RewriterBase &rewriter, Operation *query,
                            Slice read, SmallVectorImpl<Value> &released) {
  Size size = read.getPieceSize(*getQueriedDim(query));
  rewriter.setInsertionPoint(query);
  if (!size.value && !query->use_empty())
    size.value =
        arith::ConstantIndexOp::create(rewriter, query->getLoc(), size.stated);
  released.push_back(query->getOperand(1));
  if (size.value)
    rewriter.replaceOp(query, size.value);
  else
    rewriter.eraseOp(query);
}

/// In a loop, a size of a subview or of its casts can be an affine symbol, and
/// that of a value which stands in for the subview need not be.
static void keepAffineSymbols(RewriterBase &rewriter, Slice read,
                              SmallVectorImpl<Value> &released) {
  if (!isa<memref::SubViewOp>(*read) ||
      affine::isTopLevelValue(read.getPiece()))
    return;
  SmallVector<Operation *> users(read->getUsers());
  while (!users.empty()) {
    Operation *user = users.pop_back_val();
    if (getCastSource(user))
      llvm::append_range(users, user->getUsers());
    else if (getQueriedDim(user) && !user->use_empty())
      answerSizeQuery(rewriter, user, read, released);
  }
}

/// If only `dim` ops use the slice or cast `op`, answers them without it.
static void answerSizeQueries(RewriterBase &rewriter, Operation *op,
                              SmallVectorImpl<Value> &released) {
  Slice slice = Slice::get(op);
  Value sameShape = slice.isWrite() ? slice.getContainer() : getCastSource(op);
  if (op->use_empty() || (!slice && !sameShape) ||
      !llvm::all_of(op->getUsers(), [](Operation *user) {
        return getQueriedDim(user).has_value();
      }))
    return;

  for (Operation *query : llvm::to_vector(op->getUsers())) {
    if (sameShape)
      rewriter.modifyOpInPlace(query, [&] { query->setOperand(0, sameShape); });
    else
      answerSizeQuery(rewriter, query, slice, released);
  }
}

/// Changes the read and the write, and lists the values that they were using.
static void rewriteEnds(RewriterBase &rewriter, IndexBuilder &indices,
                        const Merge &merge, SmallVectorImpl<Value> &released) {
  const NewSlice &read = merge.read, &write = merge.write;
  auto setInsertionPoint = [&](Operation *op) {
    // A parallel insert is in a region that holds nothing else.
    rewriter.setInsertionPoint(op->getNumResults() ? op : op->getParentOp());
  };

  const NewSlice &first = read.op ? read : write;
  setInsertionPoint(first.op);
  Placement placement;
  if (isSlice(first.form))
    placement = buildPlacement(rewriter, indices, first);

  // The write goes first, because its piece can be the result of the read.
  if (write.op) {
    llvm::append_range(released, write.op->getOperands());
    setInsertionPoint(write.op);
    rewriteWrite(rewriter, write, placement);
  }
  if (read.op) {
    if (read.form != Form::Direct)
      keepAffineSymbols(rewriter, read.op, released);
    if (read.form == Form::Identity)
      llvm::erase(released, read.op.getPiece());
    llvm::append_range(released, read.op->getOperands());
    setInsertionPoint(read.op);
    rewriteRead(rewriter, read, placement);
  }
}

void slices::applyMerge(RewriterBase &rewriter, IndexBuilder &indices,
                        const Merge &merge) {
  OpBuilder::InsertionGuard guard(rewriter);
  SmallVector<Value, 8> released;
  for (const Merge &part : merge.row)
    rewriteEnds(rewriter, indices, part, released);
  rewriteEnds(rewriter, indices, merge, released);
  eraseUnusedProducers(rewriter, released,
                       [&](Operation *op, SmallVectorImpl<Value> &more) {
                         answerSizeQueries(rewriter, op, more);
                         return static_cast<bool>(Slice::get(op));
                       });
}
