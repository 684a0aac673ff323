//===- RankCasts.cpp - Repairing reshapes written as casts ----------------===//

#include "scalpel/Casts/RankCasts.h"

#include "Accesses.h"
#include "CastRuns.h"
#include "ShapeMatch.h"
#include "scalpel/Support/Erasure.h"
#include "scalpel/Support/Sites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

namespace {
/// The views that replace the second cast of a pair.
struct Repair {
  memref::CastOp cast;
  Value source;
  ShapeMatch match;
  /// Each is null if its step is not needed.
  MemRefType collapsedType = {};
  MemRefType expandedType = {};
  /// What the users get.
  MemRefType finalType = {};
};
} // namespace

/// Fills in the types of the reshapes, and returns the layout that the last one
/// truly has. Its type may say less, as MLIR's rule for collapsing is cautious.
static Decision<Layout> planReshapes(Repair &repair) {
  auto type = cast<MemRefType>(repair.source.getType());
  const ShapeMatch &match = repair.match;
  Decision<Layout> source = Layout::of(type);
  if (!source)
    return source;

  Extents runStrides;
  unsigned first = 0;
  for (unsigned length : match.sourceGroups) {
    std::optional<int64_t> stride = source->getRunStride(first, length);
    if (!stride)
      return Refusal("dimensions ", first, " to ", first + length - 1,
                     " of the source are not known to be contiguous");
    runStrides.push_back(*stride);
    first += length;
  }

  Decision<Layout> truth = source;
  if (match.sourceGroups.size() != source->sizes.size()) {
    truth = source->collapse(match.sourceGroups);
    if (!truth)
      return truth;
    type = repair.collapsedType = truth->getType(type);
    truth->strides = runStrides;
  }
  if (match.resultGroups.size() == match.resultSizes.size())
    return truth;
  Decision<Layout> expanded =
      Layout::of(type)->expand(match.resultGroups, match.resultSizes);
  if (!expanded)
    return expanded;
  repair.expandedType = expanded->getType(type);
  return truth->expand(match.resultGroups, match.resultSizes);
}

/// The type that the users get, for a view of `viewType` whose layout is known
/// to be `truth`. It is the cast's own unless that may be false.
static Decision<MemRefType> planFinalType(memref::CastOp cast,
                                          MemRefType viewType, Layout truth) {
  auto claimedType = llvm::cast<MemRefType>(cast.getType());
  Decision<Layout> claimed = Layout::of(claimedType);
  if (!claimed)
    return claimed.getRefusal();
  if (truth.implies(*claimed) && Layout::of(viewType)->agreesWith(*claimed))
    return claimedType;

  Layout honest = *Layout::of(viewType);
  honest.sizes = claimed->sizes;
  for (OpOperand &use : cast->getUses())
    if (!isAccessThatAccepts(use, honest))
      return Refusal("the view has type ", viewType, ", and ",
                     use.getOwner()->getName(),
                     " needs a layout that it is not known to have");
  return honest.getType(viewType);
}

static Decision<Repair> planRepair(memref::CastOp cast, Value source) {
  auto sourceType = llvm::cast<MemRefType>(source.getType());
  Decision<ShapeMatch> match = matchShapes(
      sourceType.getShape(), llvm::cast<MemRefType>(cast.getType()).getShape());
  if (!match)
    return match.getRefusal();
  Repair repair{cast, source, std::move(*match)};
  Decision<Layout> truth = planReshapes(repair);
  if (!truth)
    return truth.getRefusal();
  MemRefType viewType =
      repair.expandedType ? repair.expandedType : repair.collapsedType;
  if (!viewType)
    return Refusal("they differ in layout alone, which no reshape changes");
  Decision<MemRefType> finalType = planFinalType(cast, viewType, *truth);
  if (!finalType)
    return finalType.getRefusal();
  repair.finalType = *finalType;
  return repair;
}

static SmallVector<ReassociationIndices>
getReassociation(ArrayRef<unsigned> groups) {
  SmallVector<ReassociationIndices> reassociation;
  int64_t first = 0;
  for (unsigned length : groups) {
    llvm::append_range(reassociation.emplace_back(),
                       llvm::seq<int64_t>(first, first + length));
    first += length;
  }
  return reassociation;
}

/// The `output_shape` that expands `source` as `match` says.
static SmallVector<OpFoldResult> buildOutputShape(OpBuilder &builder,
                                                  Location loc, Value source,
                                                  const ShapeMatch &match) {
  SmallVector<OpFoldResult> shape;
  for (int64_t size : match.resultSizes)
    shape.push_back(builder.getIndexAttr(size));
  unsigned end = 0;
  for (auto [dim, length] : llvm::enumerate(match.resultGroups)) {
    ArrayRef<int64_t> group =
        ArrayRef(match.resultSizes)
            .slice(std::exchange(end, end + length), length);
    const int64_t *dynamic = llvm::find(group, ShapedType::kDynamic);
    if (dynamic == group.end())
      continue;
    Value size = memref::DimOp::create(builder, loc, source, dim);
    if (int64_t rest = ExtentMath().multiplyStatic(group); rest > 1)
      size = arith::DivUIOp::create(
          builder, loc, size,
          arith::ConstantIndexOp::create(builder, loc, rest));
    shape[dynamic - match.resultSizes.begin()] = size;
  }
  return shape;
}

/// Builds the value that replaces the cast, and adds its reshapes to
/// `reshapes`.
static Value buildView(OpBuilder &builder, const Repair &repair,
                       SmallVectorImpl<Operation *> &reshapes) {
  Location loc = repair.cast->getLoc();
  builder.setInsertionPoint(repair.cast);
  Value view = repair.source;
  if (repair.collapsedType) {
    view = memref::CollapseShapeOp::create(
        builder, loc, repair.collapsedType, view,
        getReassociation(repair.match.sourceGroups));
    reshapes.push_back(view.getDefiningOp());
  }
  if (repair.expandedType) {
    view = memref::ExpandShapeOp::create(
        builder, loc, repair.expandedType, view,
        getReassociation(repair.match.resultGroups),
        buildOutputShape(builder, loc, view, repair.match));
    reshapes.push_back(view.getDefiningOp());
  }
  reshapes.back()->setDiscardableAttrs(
      repair.cast->getDiscardableAttrDictionary());
  if (view.getType() != repair.finalType)
    view = memref::CastOp::create(builder, loc, repair.finalType, view);
  return view;
}

static bool isCastFromUnranked(Operation *op) {
  auto cast = dyn_cast<memref::CastOp>(op);
  return cast && isa<UnrankedMemRefType>(cast.getSource().getType());
}

static SmallVector<Operation *> findSites(ArrayRef<Operation *> targets) {
  SmallVector<Operation *> scopes;
  for (Operation *target : targets) {
    if (isa<memref::CastOp>(target) && !isCastFromUnranked(target))
      llvm::append_range(scopes, llvm::make_filter_range(target->getUsers(),
                                                         isCastFromUnranked));
    else
      scopes.push_back(target);
  }
  return collectSites(scopes, isCastFromUnranked).takeAll();
}

/// Why `cast`, of a value that began with type `from`, needs no repair, if so.
static std::optional<Refusal> explainIfSound(memref::CastOp cast, Type from) {
  if (!isa<MemRefType>(from))
    return Refusal("the unranked source is not the result of a memref.cast, "
                   "so its shape is not known");
  if (memref::CastOp::areCastCompatible(from, cast.getType()))
    return Refusal("casting ", from, " to ", cast.getType(),
                   " is valid as it is");
  return std::nullopt;
}

FailureOr<SmallVector<Operation *>>
scalpel::repairRankCasts(RewriterBase &rewriter, ArrayRef<Operation *> targets,
                         Report &report) {
  CastRuns runs;
  SmallVector<Repair, 0> repairs;
  SmallVector<Report::Miss, 0> sound;
  bool anyFault = false;
  for (Operation *site : findSites(targets)) {
    auto cast = llvm::cast<memref::CastOp>(site);
    Value source = runs.findOrigin(getRankedSource(cast));
    if (std::optional<Refusal> reason =
            explainIfSound(cast, source.getType())) {
      sound.push_back({cast.getLoc(), *reason});
      continue;
    }
    if (Decision<Repair> repair = planRepair(cast, source)) {
      repairs.push_back(std::move(*repair));
    } else {
      anyFault = true;
      report.missed(cast.getLoc(),
                    Refusal("cannot view ", source.getType(), " as ",
                            cast.getType(), ": ", repair.getRefusal().str()));
    }
  }
  if (anyFault)
    return failure();
  for (const Report::Miss &miss : sound)
    report.missed(miss.location, miss.reason);

  // One repair's source may be another's cast, so no cast goes before all the
  // views are built.
  SmallVector<Operation *> reshapes;
  SmallVector<Value> views, released;
  for (const Repair &repair : repairs) {
    views.push_back(buildView(rewriter, repair, reshapes));
    report.passed(repair.cast->getLoc(), "replaced the casts with a view of ",
                  repair.source.getType(), " as ", repair.finalType);
  }
  for (auto [repair, view] : llvm::zip_equal(repairs, views)) {
    released.push_back(repair.cast.getSource());
    rewriter.replaceOp(repair.cast, view);
  }
  eraseUnusedProducers(rewriter, released);
  return reshapes;
}
