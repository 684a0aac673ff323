//===- Locations.cpp - Finding ops by source position ---------------------===//

#include "scalpel/Targeting/Locations.h"

#include "scalpel/Support/Sites.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::scalpel;

/// The locations that `location` is made of.
static SmallVector<Location, 2> getParts(Location location) {
  SmallVector<Location, 2> parts;
  LocationAttr(location).walkImmediateSubElements(
      [&](Attribute part) {
        if (auto inner = dyn_cast<LocationAttr>(part))
          parts.push_back(inner);
      },
      [](Type) {});
  return parts;
}

SmallVector<FileLineColRange, 1> scalpel::getFilePositions(Location location) {
  SmallVector<FileLineColRange, 1> positions;
  // Repeated inlining nests locations deeply and shares their parts, which
  // rules out both recursion and visiting a part twice.
  SmallVector<Location> pending = {location};
  llvm::SmallDenseSet<Location> seen;
  while (!pending.empty()) {
    Location next = pending.pop_back_val();
    if (!seen.insert(next).second)
      continue;
    if (auto position = dyn_cast<FileLineColRange>(next))
      positions.push_back(position);
    else
      llvm::append_range(pending, llvm::reverse(getParts(next)));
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

bool LocationQuery::matches(Location location, Answers *shared) const {
  Answers own;
  Answers &known = shared ? *shared : own;
  auto lookUp = [&](Location part) -> std::optional<bool> {
    if (auto at = dyn_cast<FileLineColRange>(part))
      return at.getStartLine() == line &&
             (!column || at.getStartColumn() == *column) &&
             (file.empty() || nameSameFile(file, at.getFilename()));
    auto found = known.find(part);
    return found == known.end() ? std::nullopt : std::optional(found->second);
  };
  for (SmallVector<Location> pending = {location};;) {
    Location next = pending.back();
    if (std::optional<bool> answer = lookUp(next)) {
      pending.pop_back();
      if (pending.empty())
        return *answer;
      continue;
    }
    size_t depth = pending.size();
    bool anyMatches = false;
    for (Location part : getParts(next)) {
      if (std::optional<bool> answer = lookUp(part))
        anyMatches |= *answer;
      else
        pending.push_back(part);
    }
    if (pending.size() == depth)
      known[next] = anyMatches;
  }
}

SmallVector<Operation *>
scalpel::findOpsAt(ArrayRef<Operation *> scopes, const LocationQuery &query,
                   function_ref<bool(Operation *)> skip) {
  SmallVector<Operation *> found;
  LocationQuery::Answers known;
  walkTargets(scopes, [&](Operation *op, bool) {
    if (skip && skip(op))
      return WalkResult::skip();
    if (query.matches(op->getLoc(), &known))
      found.push_back(op);
    return WalkResult::advance();
  });
  return found;
}
