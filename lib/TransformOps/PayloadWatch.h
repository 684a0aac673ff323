//===- PayloadWatch.h - What stays true of the payload ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H
#define SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H

#include "scalpel/Support/CallIndex.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace mlir::scalpel {
class SliceMemory;

/// A number that stays the same while no op can have changed the payload.
uint64_t getPayloadVersion(transform::TransformState &state);

/// A memory that lasts while only the ops on slices and casts change the
/// payload. Ask for it before changing anything.
SliceMemory &getSliceMemory(transform::TransformState &state);

/// The copy that holds `op` if `transform.alternatives` is trying a region on
/// one, and otherwise the payload root.
Operation *getRootOf(transform::TransformState &state, Operation *op);

/// An index of such a root, by default of the payload's, that is up to date. It
/// is kept from one op of the script to the next, as far as is safe, so that an
/// op in a loop need not scan the module each time. Ask for it before making a
/// rewriter.
CallIndex &getCallIndex(transform::TransformState &state,
                        Operation *root = nullptr);

/// While it lives, tells that index, if there is one, what `rewriter` does.
class CallIndexKeeper {
public:
  CallIndexKeeper(RewriterBase &rewriter, transform::TransformState &state);
  ~CallIndexKeeper();

private:
  std::optional<CallIndexFeed> feed;
  /// The index, if it is to take in the changes at the end.
  CallIndex *updated = nullptr;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H
