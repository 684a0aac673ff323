//===- SliceForm.cpp - How an op can state a merged window ----------------===//

#include "SliceForm.h"

#include "scalpel/Support/DroppedDims.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// `window` as it is once canonicalization has made sizes of one static.
static Window foldUnitSizes(Window window) {
  for (Span &span : window)
    span.size = span.size.foldUnit();
  return window;
}

Window slices::dropUnitDims(const Window &window) {
  Window dropped = foldUnitSizes(window);
  int kept = 0;
  for (Span &span : dropped)
    span.pieceDim = span.size.isUnit() ? Span::kDropped : kept++;
  return dropped;
}

static int64_t toEntry(const IndexExpr &expr) {
  return expr.isConstant() ? expr.getConstantTerm() : ShapedType::kDynamic;
}

static Extents getSizes(const Window &window) {
  return llvm::map_to_vector<6>(
      window, [](const Span &span) { return span.size.stated; });
}

static Extents getPieceShape(const Window &window) {
  Extents shape;
  for (const Span &span : window)
    if (!span.isDropped())
      shape.push_back(span.size.stated);
  return shape;
}

static llvm::SmallBitVector getDroppedDims(const Window &window) {
  llvm::SmallBitVector dropped(window.size());
  for (auto [dim, span] : llvm::enumerate(window))
    dropped[dim] = span.isDropped();
  return dropped;
}

/// The layout of all of `window`'s dimensions.
static Decision<Layout> getLayout(const Window &window, MemRefType container) {
  Decision<Layout> source = Layout::of(container);
  if (!source)
    return source;
  Extents offsets, steps;
  for (const Span &span : window) {
    offsets.push_back(toEntry(span.offset));
    steps.push_back(toEntry(span.stride));
  }
  return source->slice(offsets, getSizes(window), steps);
}

/// The type of the subview that states `window`, whose layout is `full`. That
/// is `model` itself if it only has another spelling.
static MemRefType getSubViewType(const Window &window, const Layout &full,
                                 MemRefType model) {
  Layout layout = full.drop(getDroppedDims(window));
  Decision<Layout> stated = Layout::of(model);
  bool isSame = stated && stated->sizes == layout.sizes &&
                stated->strides == layout.strides &&
                stated->offset == layout.offset;
  return isSame ? model : layout.getType(model);
}

Type slices::getPieceType(const Window &window, Type container, Type model) {
  auto tensor = dyn_cast<RankedTensorType>(model);
  if (!tensor)
    return getSubViewType(window,
                          *getLayout(window, cast<MemRefType>(container)),
                          cast<MemRefType>(model));
  Extents shape = getPieceShape(window);
  return tensor.getShape() == ArrayRef(shape) ? tensor : tensor.clone(shape);
}

SmallVector<ReassociationIndices>
slices::groupUnitDims(ArrayRef<int64_t> small, ArrayRef<int64_t> large) {
  SmallVector<ReassociationIndices> groups(small.size());
  size_t next = 0;
  for (size_t dim = 0; dim < large.size() && !small.empty(); ++dim) {
    groups[std::min(next, small.size() - 1)].push_back(dim);
    next += next < small.size() && small[next] == large[dim];
  }
  return groups;
}

bool slices::keepsAndDropsUnits(const Window &window) {
  return llvm::any_of(window, [](const Span &s) { return s.isDropped(); }) &&
         llvm::any_of(window, [](const Span &span) {
           return span.size.foldUnit().isUnit() && !span.isDropped();
         });
}

static bool verifies(const Window &window, const Layout &full) {
  return !keepsAndDropsUnits(window) ||
         isGuessedRight(full, getDroppedDims(window), full.strides);
}

static bool lowersRight(const Window &window, MemRefType container) {
  auto check = [&](const Window &stated) {
    Decision<Layout> full = getLayout(stated, container);
    return full && verifies(stated, *full) &&
           isGuessedRight(*full, getDroppedDims(stated),
                          Layout::of(container)->strides);
  };
  return !keepsAndDropsUnits(window) ||
         (check(window) && check(foldUnitSizes(window)));
}

static bool isCastable(Type from, Type to) {
  return from == to ||
         (isa<MemRefType>(to) ? memref::CastOp::areCastCompatible(from, to)
                              : tensor::CastOp::areCastCompatible(from, to));
}

static Decision<Form> chooseSubViewForm(const Window &window,
                                        MemRefType container, Slice model) {
  Decision<Layout> full = getLayout(window, container);
  if (!full)
    return Refusal("the layout of the merged subview overflows 64 bits");
  auto wanted = cast<MemRefType>(model.getPiece().getType());
  bool canBeDirect = verifies(window, *full) &&
                     isCastable(getSubViewType(window, *full, wanted), wanted);
  if (canBeDirect && lowersRight(window, container))
    return Form::Direct;
  if (!keepsAndDropsUnits(window))
    return Refusal("the merged subview cannot have the layout of ", wanted);

  auto small =
      cast<MemRefType>(getPieceType(dropUnitDims(window), container, wanted));
  Extents shape = getPieceShape(foldUnitSizes(window));
  FailureOr<MemRefType> expanded = memref::ExpandShapeOp::computeExpandedType(
      small, shape, groupUnitDims(small.getShape(), shape));
  if (succeeded(expanded) && isCastable(*expanded, wanted))
    return Form::Expanded;
  // The merge is not to blame if MLIR already mistakes the op.
  if (canBeDirect &&
      !lowersRight(*model.getWindow(),
                   cast<MemRefType>(model.getContainer().getType())))
    return Form::Direct;
  return Refusal(
      "MLIR would mistake which unit dimensions the merged subview drops");
}

/// A tensor's strides are chosen later, so this has to hold for all of them.
static bool bufferizesRight(const Window &window, Slice model) {
  if (!keepsAndDropsUnits(window))
    return true;
  // A step changes the strides that are compared.
  if (llvm::any_of(window, [](const Span &span) {
        return !span.size.isUnit() && !span.stride.is(1);
      }))
    return false;
  Extents unknown(window.size(), ShapedType::kDynamic);
  auto check = [&](const Window &stated) {
    return isGuessedRight({getSizes(stated), unknown}, getDroppedDims(stated),
                          unknown);
  };
  if (check(window) && check(foldUnitSizes(window)))
    return true;
  // The merge is not to blame if the op already drops these very dimensions.
  return getSizes(window) == getSizes(*model.getWindow());
}

static Attribute getEncoding(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getEncoding() : nullptr;
}

Decision<Form> slices::chooseForm(const Window &window, Value container,
                                  Slice model) {
  Type type = container.getType(), piece = model.getPiece().getType();
  bool addsUnits =
      getShape(model.getPiece()).size() != getPieceShape(window).size();
  if (isIdentity(window, container)) {
    // A cast can make up for what is static, and a reshape for unit dimensions.
    Type selected = addsUnits ? getPieceType(window, type, piece) : piece;
    if (getEncoding(type) == getEncoding(piece) &&
        !(addsUnits && getEncoding(piece)) && isCastable(type, selected))
      return Form::Identity;
  }
  if (auto buffer = dyn_cast<MemRefType>(type))
    return chooseSubViewForm(window, buffer, model);
  if (!addsUnits && bufferizesRight(window, model))
    return Form::Direct;
  if (getEncoding(piece))
    return Refusal("the merged slice needs a reshape, which could lose the "
                   "encoding of ",
                   piece);
  return Form::Expanded;
}

std::optional<Refusal> slices::checkEncoding(Value between, Type container,
                                             Type piece) {
  for (Value origin = stripCasts(between);;
       between = getCastSource(between.getDefiningOp())) {
    // A sparse encoding can describe a slice, relative to its own source.
    Attribute encoding = getEncoding(between.getType());
    if (encoding && encoding != getEncoding(container) &&
        (encoding != getEncoding(piece) ||
         encoding.getDialect().getNamespace() == "sparse_tensor"))
      return Refusal("merging would lose the encoding of ", between.getType());
    if (between == origin)
      return std::nullopt;
  }
}
