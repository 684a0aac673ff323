//===- ReachableBlocks.h - The blocks that can run --------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_REACHABLEBLOCKS_H
#define SCALPEL_SUPPORT_REACHABLEBLOCKS_H

#include "mlir/IR/Block.h"
#include "mlir/IR/Location.h"

#include <mutex>

namespace mlir::scalpel {

/// An op in an unreachable block may use its own result, which sends a rewrite
/// round for ever. This tells such blocks apart. It need not hear of changes,
/// since a block that was reachable once has its ops in a proper order, and it
/// can serve several threads.
class ReachableBlocks {
public:
  /// Whether `block`, which has ops, was reachable when it was first seen.
  bool contains(Block *block);

private:
  std::mutex mutex;
  /// With a location, since a new block can get the address of an old one.
  DenseMap<std::pair<Block *, Location>, bool> known;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_REACHABLEBLOCKS_H
