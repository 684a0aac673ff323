//===- Repairs.h - Ops that need more than new types ------------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_REPAIRS_H
#define SCALPEL_LIB_RETYPE_REPAIRS_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// The attribute in which a TOSA op names its accumulator's type.
inline constexpr StringLiteral kAccumulatorName = "acc_type";

void retypeAccumulator(Operation *op, const Retyping &retyping);

/// An input that the body of a linalg op has gained an argument for.
struct ExtraInput {
  Value value;
  AffineMap map;
};

/// Makes `op` valid for the types that its operands and results now have.
/// `node` is the one that they share, if they share one.
void repairOp(RewriterBase &rewriter, Operation *op, const Node *node,
              ArrayRef<ExtraInput> extraInputs, const Retyping &retyping);

/// Replaces `op`, and hands on its discardable attributes.
void replaceKeepingAttrs(RewriterBase &rewriter, Operation *op,
                         Operation *replacement);

/// Empties the body of `op`, gives it the operands' element types, and moves
/// the insertion point there.
Block &resetBody(RewriterBase &rewriter, Operation *op);

/// Builds the body that parsing `op` would build.
void rebuildNamedBody(RewriterBase &rewriter, linalg::LinalgOp op);

/// Replaces `op` with a generic that has its body and `extraInputs`.
linalg::GenericOp generalize(RewriterBase &rewriter, linalg::LinalgOp op,
                             ArrayRef<ExtraInput> extraInputs);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_REPAIRS_H
