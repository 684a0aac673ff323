//===- ReachableBlocks.cpp - The blocks that can run ----------------------===//

#include "scalpel/Support/ReachableBlocks.h"

#include "mlir/IR/Operation.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;
using namespace mlir::scalpel;

bool ReachableBlocks::contains(Block *block) {
  Region *region = block->getParent();
  if (!region || block == &region->front())
    return true;
  auto getKey = [](Block *of) { return std::pair(of, of->back().getLoc()); };
  std::lock_guard<std::mutex> lock(mutex);
  if (!known.contains(getKey(block))) {
    for (Block *reached : llvm::depth_first(&region->front()))
      if (!reached->empty())
        known[getKey(reached)] = true;
    for (Block &other : *region)
      if (!other.empty())
        known.try_emplace(getKey(&other), false);
  }
  return known.at(getKey(block));
}
