//===- SliceForm.cpp - How an op can state a merged window ----------------===//

#include "SliceForm.h"

#include "scalpel/Support/Strides.h"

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

/// The strides in memory of all of `window`'s dimensions, and its offset.
static std::pair<SmallVector<int64_t>, int64_t>
getLayout(const Window &window, MemRefType container) {
  auto [strides, offset] = getStridesAndOffset(container);
  for (auto [span, stride] : llvm::zip_equal(window, strides)) {
    offset = addEntries(offset, multiplyEntries(toEntry(span.offset), stride));
    stride = multiplyEntries(stride, toEntry(span.stride));
  }
  return {std::move(strides), offset};
}

static SmallVector<int64_t> getSizes(const Window &window) {
  return llvm::map_to_vector(window,
                             [](const Span &span) { return span.size.stated; });
}

/// The entries of `values` for the dimensions that `window` keeps.
static SmallVector<int64_t> selectKept(const Window &window,
                                       ArrayRef<int64_t> values) {
  SmallVector<int64_t> kept;
  for (auto [span, value] : llvm::zip_equal(window, values))
    if (!span.isDropped())
      kept.push_back(value);
  return kept;
}

ShapedType slices::getPieceType(const Window &window, ShapedType container,
                                ShapedType model) {
  SmallVector<int64_t> shape = selectKept(window, getSizes(window));
  auto buffer = dyn_cast<MemRefType>(container);
  if (!buffer)
    return model.getShape() == ArrayRef(shape) ? model : model.clone(shape);

  auto [allStrides, offset] = getLayout(window, buffer);
  SmallVector<int64_t> strides = selectKept(window, allStrides);
  if (model.getShape() == ArrayRef(shape) &&
      getStridesAndOffset(cast<MemRefType>(model)) ==
          std::pair(strides, offset))
    return model;
  return MemRefType::get(
      shape, buffer.getElementType(),
      StridedLayoutAttr::get(buffer.getContext(), offset, strides),
      buffer.getMemorySpace());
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

/// Whether MLIR, comparing the piece's strides with `reference`, settles on
/// dropped dimensions that give the right sizes and strides. It drops a unit
/// dimension whenever the piece has fewer strides of that value left.
static bool isGuessedRight(const Window &window, ArrayRef<int64_t> strides,
                           ArrayRef<int64_t> reference) {
  SmallVector<int64_t> pieceStrides = selectKept(window, strides);
  SmallVector<int64_t> left(reference);
  Window guess = window;
  for (auto [span, stride] : llvm::zip_equal(guess, reference)) {
    span.pieceDim = 0;
    if (!span.size.isUnit())
      continue;
    auto surplus =
        llvm::count(left, stride) - llvm::count(pieceStrides, stride);
    if (surplus < 0)
      return false;
    if (surplus > 0) {
      left.erase(llvm::find(left, stride));
      span.pieceDim = Span::kDropped;
    }
  }
  SmallVector<int64_t> sizes = getSizes(window);
  return selectKept(guess, sizes) == selectKept(window, sizes) &&
         selectKept(guess, strides) == pieceStrides;
}

/// The verifier compares with the window's strides, and lowering with the
/// container's.
static bool verifies(const Window &window, MemRefType container) {
  SmallVector<int64_t> strides = getLayout(window, container).first;
  return !keepsAndDropsUnits(window) ||
         isGuessedRight(window, strides, strides);
}

static bool lowersRight(const Window &window, MemRefType container) {
  if (!keepsAndDropsUnits(window))
    return true;
  auto check = [&](const Window &stated) {
    return verifies(stated, container) &&
           isGuessedRight(stated, getLayout(stated, container).first,
                          getStridesAndOffset(container).first);
  };
  return check(window) && check(foldUnitSizes(window));
}

static bool isCastable(Type from, Type to) {
  return from == to ||
         (isa<MemRefType>(to) ? memref::CastOp::areCastCompatible(from, to)
                              : tensor::CastOp::areCastCompatible(from, to));
}

static Decision<Form> chooseSubViewForm(const Window &window,
                                        MemRefType container, Slice model) {
  ShapedType wanted = model.getPieceType();
  if (!keepsAndDropsUnits(window)) {
    if (isCastable(getPieceType(window, container, wanted), wanted))
      return Form::Direct;
    return Refusal("the merged subview cannot have the layout of ", wanted);
  }
  bool canBeDirect =
      verifies(window, container) &&
      isCastable(getPieceType(window, container, wanted), wanted);
  if (canBeDirect && lowersRight(window, container))
    return Form::Direct;

  auto small =
      cast<MemRefType>(getPieceType(dropUnitDims(window), container, wanted));
  SmallVector<int64_t> shape =
      selectKept(window, getSizes(foldUnitSizes(window)));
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
  SmallVector<int64_t> unknown(window.size(), ShapedType::kDynamic);
  if (isGuessedRight(window, unknown, unknown) &&
      isGuessedRight(foldUnitSizes(window), unknown, unknown))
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
  auto type = cast<ShapedType>(container.getType());
  ShapedType piece = model.getPieceType();
  auto buffer = dyn_cast<MemRefType>(type);
  bool addsUnits = piece.getRank() != llvm::count_if(window, [](const Span &s) {
                     return !s.isDropped();
                   });
  if (isIdentity(window, container)) {
    // A cast can make up for what is static, and a reshape for unit dimensions.
    ShapedType selected = addsUnits ? getPieceType(window, type, piece) : piece;
    if (getEncoding(type) == getEncoding(piece) &&
        !(addsUnits && getEncoding(piece)) && isCastable(type, selected))
      return Form::Identity;
  }
  if (buffer)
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
