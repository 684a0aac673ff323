//===- CastRuns.cpp - Looking through casts that only forget --------------===//

#include "CastRuns.h"

#include "scalpel/Support/Layout.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::casts;

/// A look-up in a larger table would cost more than it saves.
static constexpr size_t kMaxVerdicts = 1024;

bool casts::castOnlyForgets(Type from, Type to) {
  auto fromType = dyn_cast<MemRefType>(from);
  auto toType = dyn_cast<MemRefType>(to);
  if (!fromType || !toType)
    return false;
  Decision<Layout> known = Layout::of(fromType);
  Decision<Layout> claimed = Layout::of(toType);
  return known && claimed && known->implies(*claimed);
}

Value casts::getRankedSource(memref::CastOp cast) {
  Value source = cast.getSource();
  if (isa<UnrankedMemRefType>(source.getType()))
    if (auto earlier = source.getDefiningOp<memref::CastOp>())
      return earlier.getSource();
  return source;
}

bool CastRuns::onlyForgets(Type from, Type to) {
  if (verdicts.size() == kMaxVerdicts)
    verdicts.clear();
  auto [entry, isNew] = verdicts.try_emplace({from, to});
  if (isNew)
    entry->second = castOnlyForgets(from, to);
  return entry->second;
}

Value CastRuns::findOrigin(Value value) {
  auto cast = value.getDefiningOp<memref::CastOp>();
  SmallVector<Operation *> path;
  while (cast) {
    auto earlier = getRankedSource(cast).getDefiningOp<memref::CastOp>();
    if (!earlier || !onlyForgets(earlier.getType(), cast.getType()))
      break;
    auto [entry, isNew] = firstOfRun.try_emplace(cast);
    if (!isNew) {
      cast = entry->second;
      break;
    }
    path.push_back(cast);
    if (path.size() >= maxLength) {
      firstOfRun.clear();
      return nullptr;
    }
    cast = earlier;
  }
  for (Operation *passed : path)
    firstOfRun[passed] = cast;
  if (!cast)
    return value;
  // This last step is not remembered: a fold may change the source's type.
  Value source = getRankedSource(cast);
  return onlyForgets(source.getType(), cast.getType()) ? source
                                                       : cast.getResult();
}
