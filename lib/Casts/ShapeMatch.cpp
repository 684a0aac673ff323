//===- ShapeMatch.cpp - Matching two shapes of one volume -----------------===//

#include "ShapeMatch.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

static constexpr int64_t kDynamic = ShapedType::kDynamic;

static int64_t countDynamic(ArrayRef<int64_t> sizes) {
  return llvm::count(sizes, kDynamic);
}

/// A volume in which the factors that would hide the others are only counted:
/// the dynamic sizes, the sizes of 0, and the product of the rest.
static std::tuple<int64_t, int64_t, uint64_t>
getFactors(ArrayRef<int64_t> sizes) {
  uint64_t product = 1;
  for (int64_t size : sizes)
    if (size > 0)
      product = llvm::SaturatingMultiply<uint64_t>(product, size);
  return {countDynamic(sizes), llvm::count(sizes, 0), product};
}

/// If the shapes can differ by unit dimensions alone, gives `result` the sizes
/// of `source`.
static void copySizesAroundUnitDims(ArrayRef<int64_t> source,
                                    MutableArrayRef<int64_t> result) {
  auto isNotUnit = [](int64_t size) { return size != 1; };
  auto known = llvm::make_filter_range(source, isNotUnit);
  auto wanted = llvm::make_filter_range(result, isNotUnit);
  if (llvm::equal(known, wanted, [](int64_t size, int64_t claimed) {
        return claimed == kDynamic || claimed == size;
      }))
    llvm::copy(known, wanted.begin());
}

/// Cuts the shapes wherever `splitAlike` holds for a position in each.
static void cutIntoGroups(size_t sourceRank, ShapeMatch &match,
                          function_ref<bool(size_t, size_t)> splitAlike) {
  size_t resultRank = match.resultSizes.size();
  if (sourceRank == 0 || resultRank == 0)
    return;
  size_t sourceStart = 0, resultStart = 0;
  auto cutAt = [&](size_t inSource, size_t inResult) {
    match.sourceGroups.push_back(inSource - sourceStart);
    match.resultGroups.push_back(inResult - resultStart);
    sourceStart = inSource;
    resultStart = inResult;
  };
  for (size_t inSource = 1; inSource < sourceRank; ++inSource) {
    for (size_t inResult = resultStart + 1; inResult < resultRank; ++inResult) {
      if (splitAlike(inSource, inResult)) {
        cutAt(inSource, inResult);
        break;
      }
    }
  }
  cutAt(sourceRank, resultRank);
}

/// Whether some group's volume is not enough to work out its dynamic sizes.
static bool hasUnsettledGroup(const ShapeMatch &match) {
  ArrayRef<int64_t> rest = match.resultSizes;
  for (unsigned length : match.resultGroups) {
    auto [unknowns, zeros, product] = getFactors(rest.take_front(length));
    if (unknowns > 1 || (unknowns == 1 && zeros != 0))
      return true;
    rest = rest.drop_front(length);
  }
  return false;
}

Decision<ShapeMatch> casts::matchShapes(ArrayRef<int64_t> source,
                                        ArrayRef<int64_t> result) {
  ShapeMatch match{{}, {}, Extents(result)};
  copySizesAroundUnitDims(source, match.resultSizes);
  result = match.resultSizes;

  ExtentMath math;
  int64_t have = math.multiplyStatic(source);
  int64_t want = math.multiplyStatic(result);
  if (math.overflowed())
    return ExtentMath::getRefusal();
  int64_t sourceUnknowns = countDynamic(source);
  int64_t resultUnknowns = countDynamic(result);
  // Either the dynamic sizes pair off in order, or one takes up the rest.
  bool paired = sourceUnknowns == resultUnknowns && have == want;
  Refusal ambiguous("the source does not settle the result's dynamic sizes");
  if (!paired) {
    if (sourceUnknowns + resultUnknowns == 0)
      return Refusal("they have ", have, " and ", want, " elements");
    if (resultUnknowns > 1 || (resultUnknowns == 1 && want == 0))
      return ambiguous;
    if (resultUnknowns == 0 || have % want != 0)
      return Refusal("they cannot be shown to have equally many elements");
    if (sourceUnknowns == 0)
      *llvm::find(match.resultSizes, kDynamic) = have / want;
  }

  auto areEqual = [&](ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
    return getFactors(lhs) == getFactors(rhs) &&
           (paired || countDynamic(lhs) == 0);
  };
  cutIntoGroups(source.size(), match, [&](size_t inSource, size_t inResult) {
    bool heads =
        areEqual(source.take_front(inSource), result.take_front(inResult));
    bool tails =
        areEqual(source.drop_front(inSource), result.drop_front(inResult));
    // Equal totals make one side follow from the other, unless they are 0.
    return have == 0 ? heads && tails : heads || tails;
  });
  if (hasUnsettledGroup(match))
    return ambiguous;
  return match;
}
