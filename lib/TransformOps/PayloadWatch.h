//===- PayloadWatch.h - Whether the payload may have changed ----*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H
#define SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::scalpel {
namespace {

/// A region of the script that the interpreter is in.
struct Frame {
  /// The op that is running there.
  Operation *op;
  /// Whether an earlier `getFrames` saw this very run of the region.
  bool wasSeen;
};

/// The interpreter's stack, outermost first.
// NOLINTNEXTLINE(llvm-prefer-static-over-anonymous-namespace): it is a friend.
SmallVector<Frame> getFrames(transform::TransformState &state);

/// The stack is private, and an explicit instantiation may name private
/// members. The mark is a parameter of the null handle, which nothing else
/// reads, and which goes when the region ends.
template <auto Stack, auto Mappings, auto ScopeRegion, auto ScopeOp>
struct FrameReader {
  friend SmallVector<Frame> getFrames(transform::TransformState &state) {
    return read(state);
  }

  static SmallVector<Frame> read(transform::TransformState &state) {
    SmallVector<Frame> frames;
    for (auto *scope : state.*Stack) {
      auto &params = (state.*Mappings)[scope->*ScopeRegion]->params;
      frames.push_back({scope->*ScopeOp, !params.try_emplace(Value()).second});
    }
    return frames;
  }
};
template struct FrameReader<
    &transform::TransformState::regionStack,
    &transform::TransformState::mappings,
    &transform::TransformState::RegionScope::region,
    &transform::TransformState::RegionScope::currentTransform>;

/// Tells when an analysis of the payload can be kept. The interpreter announces
/// no changes, and many ops bypass its rewriter, so this works out which ops of
/// the script can have run, and asks for their effects. A state can have one.
class PayloadWatch {
public:
  /// Whether the payload may have changed since the last call.
  bool mayHaveChanged(transform::TransformState &state) {
    SmallVector<Frame> before = std::exchange(frames, getFrames(state));
    // All that has run since is within the innermost region that never ended.
    size_t depth = llvm::count_if(frames, [](Frame f) { return f.wasSeen; });
    if (depth == 0)
      return true;
    for (Operation *op = before[depth - 1].op; op && isQuiet(op);
         op = op->getNextNode())
      if (op == frames[depth - 1].op)
        return false;
    return true;
  }

private:
  /// Whether running `op` leaves the payload's meaning and structure alone.
  bool isQuiet(Operation *op) {
    // The provisional entry ends a cycle of sequences.
    auto [entry, isNew] = quiet.try_emplace(op, false);
    if (!isNew)
      return entry->second;
    bool result = computeIsQuiet(op);
    return quiet[op] = result;
  }

  bool computeIsQuiet(Operation *op) {
    using namespace transform;
    // An annotation matters only if it can overwrite an op's own attribute.
    if (auto annotate = dyn_cast<AnnotateOp>(op))
      return llvm::none_of(op->getContext()->getRegisteredOperations(),
                           [&](RegisteredOperationName name) {
                             return llvm::is_contained(name.getAttributeNames(),
                                                       annotate.getNameAttr());
                           });
    if (!isa<CollectMatchingOp, ForeachMatchOp, ForeachOp, IncludeOp,
             NamedSequenceOp, SequenceOp>(op))
      return isa<TransformOpInterface>(op) &&
             !doesModifyPayload(cast<TransformOpInterface>(op));

    // These only run other ops, but declare more than that.
    bool result = true;
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      Operation *sequence = SymbolTable::lookupNearestSymbolFrom(op, name);
      result &= sequence && isQuiet(sequence);
    });
    for (Region &region : op->getRegions())
      for (TransformOpInterface inner : region.getOps<TransformOpInterface>())
        result &= isQuiet(inner);
    return result;
  }

  SmallVector<Frame> frames;
  DenseMap<Operation *, bool> quiet;
};

} // namespace
} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H
