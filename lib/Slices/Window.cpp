//===- Window.cpp - The elements that a slice selects ---------------------===//

#include "Window.h"

#include "IndexProofs.h"

#include <numeric>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// A deep chain is merged in parts of about this many terms, each of which
/// becomes one value of the next. That keeps the work linear in its depth.
static constexpr size_t kMaxTerms = 16;

/// Static spans up to this long are compared element by element.
static constexpr int64_t kMaxEnumerated = 1024;

Window slices::compose(Window parent, const Window &child) {
  for (Span &span : parent) {
    if (span.isDropped())
      continue;
    const Span &inner = child[span.pieceDim];
    span.offset.addProduct(inner.offset, span.stride);
    // Bufferization compares idle strides too, so one that was idle stays.
    if (inner.hasIdleStride && !span.hasIdleStride)
      span.stride = 1;
    else if (!inner.hasIdleStride && !inner.stride.is(1))
      span.stride = span.stride * inner.stride;
    span.hasIdleStride = inner.hasIdleStride;
    span.size = inner.size;
    span.pieceDim = inner.pieceDim;
  }
  return parent;
}

std::optional<Refusal> slices::checkRange(const Window &window,
                                          Value container) {
  for (auto [dim, span, extent] :
       llvm::enumerate(window, getShape(container))) {
    bool isStatic = span.offset.isConstant();
    IndexExpr last = isStatic && span.stride.isConstant() ? span.getLast() : 0;
    if (span.offset.hasOverflowed() || span.stride.hasOverflowed() ||
        last.hasOverflowed())
      return Refusal("the merged offset or stride of dimension ", dim,
                     " overflows 64 bits");
    auto isPastEnd = [&](const IndexExpr &position) {
      return ShapedType::isStatic(extent) && position.isConstant() &&
             position.getConstantTerm() >= extent;
    };
    if (isStatic && (span.offset.getConstantTerm() < 0 ||
                     isPastEnd(span.offset) || isPastEnd(last)))
      return Refusal("the merged slice would be statically out of bounds in "
                     "dimension ",
                     dim, " of ", container.getType());
  }
  return std::nullopt;
}

static bool isUnwieldy(const IndexExpr &expr) {
  // Composing adds a factor, and so does finding the last element.
  return expr.getTerms().size() >= kMaxTerms ||
         llvm::any_of(expr.getTerms(), [](const IndexExpr::Term &term) {
           return term.unknowns.getFactors().size() + 2 > Product::kMaxFactors;
         });
}

bool slices::isUnwieldy(const Window &window) {
  return llvm::any_of(window, [](const Span &span) {
    return ::isUnwieldy(span.offset) || ::isUnwieldy(span.stride);
  });
}

static bool isSingle(const Span &span) { return span.size.toExpr().is(1); }

static bool selectAlike(const Span &lhs, const Span &rhs) {
  return areProvablyEqual(lhs.size.toExpr(), rhs.size.toExpr()) &&
         areProvablyEqual(lhs.offset, rhs.offset) &&
         (isSingle(lhs) || areProvablyEqual(lhs.stride, rhs.stride));
}

bool slices::selectAlike(const Window &lhs, const Window &rhs) {
  return llvm::equal(lhs, rhs, [](const Span &left, const Span &right) {
    return ::selectAlike(left, right);
  });
}

bool slices::hasNoRepeats(const Span &span) {
  return isSingle(span) ||
         (span.stride.isConstant() ? !span.stride.is(0)
                                   : isProvablyAtMost(1, span.stride));
}

std::optional<Refusal> slices::checkRepeats(const Window &window) {
  for (auto [dim, span] : llvm::enumerate(window))
    if (span.stride.is(0) && !isSingle(span))
      return Refusal("the insert has a stride of zero in dimension ", dim,
                     ", so its elements overwrite each other");
  return std::nullopt;
}

static bool covers(const Span &span, Value container, int64_t dim) {
  return (span.hasFullSize ||
          isProvablyExtent(span.size.toExpr(), container, dim)) &&
         hasNoRepeats(span);
}

bool slices::covers(const Window &window, Value container) {
  return llvm::all_of(llvm::seq(window.size()), [&](size_t dim) {
    return ::covers(window[dim], container, dim);
  });
}

static bool isInOrder(const Span &span) {
  return span.offset.is(0) && (span.stride.is(1) || isSingle(span));
}

bool slices::isIdentity(const Window &window, Value container) {
  return llvm::all_of(window,
                      [](const Span &span) {
                        return !span.isDropped() && isInOrder(span);
                      }) &&
         covers(window, container);
}

/// The least and the greatest position in `span`, if its direction is known.
static std::optional<std::pair<IndexExpr, IndexExpr>>
getEnds(const Span &span) {
  if (isSingle(span) || isProvablyAtMost(0, span.stride))
    return std::pair(span.offset, span.getLast());
  if (isProvablyAtMost(span.stride, 0))
    return std::pair(span.getLast(), span.offset);
  return std::nullopt;
}

/// Whether spans whose ranges may overlap always step past each other.
static bool interleave(const Span &lhs, const Span &rhs) {
  auto getStep = [](const Span &span) {
    return isSingle(span) ? IndexExpr(0) : span.stride;
  };
  IndexExpr gap = expand(lhs.offset - rhs.offset);
  IndexExpr leftStep = getStep(lhs), rightStep = getStep(rhs);
  if (gap.hasOverflowed() || !leftStep.isConstant() || !rightStep.isConstant())
    return false;

  int64_t period =
      std::gcd(leftStep.getConstantTerm(), rightStep.getConstantTerm());
  for (const IndexExpr::Term &term : gap.getTerms())
    period = std::gcd(period, term.coefficient);
  if (period != 0 && gap.getConstantTerm() % period != 0)
    return true;

  IndexExpr leftSize = lhs.size.toExpr(), rightSize = rhs.size.toExpr();
  if (!gap.isConstant() || !leftSize.isConstant() || !rightSize.isConstant() ||
      leftSize.getConstantTerm() > kMaxEnumerated)
    return false;
  for (int64_t i = 0; i < leftSize.getConstantTerm(); ++i) {
    IndexExpr distance = gap + leftStep * i;
    std::optional<IndexExpr> index = distance.divideExactly(rightStep);
    if (distance.hasOverflowed() || distance.is(0) ||
        (index && index->getConstantTerm() >= 0 &&
         index->getConstantTerm() < rightSize.getConstantTerm()))
      return false;
  }
  return true;
}

bool slices::areDisjoint(const Window &lhs, const Window &rhs) {
  return llvm::any_of(llvm::zip_equal(lhs, rhs), [](auto spans) {
    auto &[left, right] = spans;
    if (interleave(left, right))
      return true;
    auto one = getEnds(left), other = getEnds(right);
    return one && other &&
           (isProvablyAtMost(one->second + 1, other->first) ||
            isProvablyAtMost(other->second + 1, one->first));
  });
}

/// `inner` in the coordinates of `outer`'s piece, if it provably lies inside.
static std::optional<Span> locateInside(Span inner, const Span &outer,
                                        Value container, int64_t dim) {
  if (::selectAlike(inner, outer)) {
    inner.offset = 0;
    inner.stride = 1;
    inner.hasFullSize = true;
    return inner;
  }
  if (isInOrder(outer) && ::covers(outer, container, dim))
    return inner;

  IndexExpr step = isSingle(outer) ? IndexExpr(1) : outer.stride;
  IndexExpr gap = inner.offset - outer.offset;
  IndexExpr expandedGap = expand(gap);
  if (!step.is(1) || expandedGap.getTerms().size() < gap.getTerms().size())
    gap = expandedGap;
  std::optional<IndexExpr> offset = gap.divideExactly(step);
  std::optional<IndexExpr> stride =
      isSingle(inner) ? IndexExpr(1) : inner.stride.divideExactly(step);
  if (!offset || !stride)
    return std::nullopt;

  inner.offset = *offset;
  inner.stride = *stride;
  auto fits = [&](const IndexExpr &least, const IndexExpr &greatest) {
    return isProvablyAtMost(0, least) &&
           isProvablyAtMost(greatest + 1, outer.size.toExpr());
  };
  auto ends = getEnds(inner);
  if (ends ? fits(ends->first, ends->second)
           : fits(inner.offset, inner.getLast()) &&
                 fits(inner.getLast(), inner.offset))
    return inner;
  return std::nullopt;
}

std::optional<Window> slices::locateInside(const Window &inner,
                                           const Window &outer,
                                           Value container) {
  Window window;
  for (const auto &[dim, small, large] : llvm::enumerate(inner, outer)) {
    std::optional<Span> span = ::locateInside(small, large, container, dim);
    // The piece has no dimension to state another size on.
    if (!span || (large.isDropped() && !small.size.isUnit()))
      return std::nullopt;
    if (!large.isDropped())
      window.push_back(*span);
  }
  return window;
}
