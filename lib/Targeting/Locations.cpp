//===- Locations.cpp - Finding ops by source position ---------------------===//

#include "scalpel/Targeting/Locations.h"

#include "scalpel/Support/Sites.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::scalpel;

SmallVector<FileLineColRange, 1> scalpel::getFilePositions(Location location) {
  SmallVector<FileLineColRange, 1> positions;
  // Repeated inlining nests locations deeply and shares their parts, which
  // rules out both recursion and visiting a part twice.
  SmallVector<Attribute> pending = {LocationAttr(location)};
  llvm::SmallDenseSet<Attribute> seen;
  while (!pending.empty()) {
    Attribute next = pending.pop_back_val();
    if (!seen.insert(next).second)
      continue;
    if (auto position = dyn_cast<FileLineColRange>(next)) {
      positions.push_back(position);
      continue;
    }
    size_t firstPart = pending.size();
    next.walkImmediateSubElements(
        [&](Attribute part) {
          if (isa<LocationAttr>(part))
            pending.push_back(part);
        },
        [](Type) {});
    std::reverse(pending.begin() + firstPart, pending.end());
  }
  return positions;
}

static bool nameSameFile(StringRef first, StringRef second) {
  namespace path = llvm::sys::path;
  first = path::remove_leading_dotslash(first);
  second = path::remove_leading_dotslash(second);
  if (first.empty() || second.empty())
    return false;
  auto [inFirst, inSecond] =
      std::mismatch(path::rbegin(first), path::rend(first),
                    path::rbegin(second), path::rend(second));
  return inFirst == path::rend(first) || inSecond == path::rend(second);
}

bool LocationQuery::matches(Location location) const {
  return llvm::any_of(getFilePositions(location), [&](FileLineColRange at) {
    return at.getStartLine() == line &&
           (!column || at.getStartColumn() == *column) &&
           (file.empty() || nameSameFile(file, at.getFilename()));
  });
}

SmallVector<Operation *>
scalpel::findOpsAt(ArrayRef<Operation *> scopes, const LocationQuery &query,
                   function_ref<bool(Operation *)> skip) {
  SmallVector<Operation *> found;
  walkTargets(scopes, [&](Operation *op, bool) {
    if (skip && skip(op))
      return WalkResult::skip();
    if (query.matches(op->getLoc()))
      found.push_back(op);
    return WalkResult::advance();
  });
  return found;
}
