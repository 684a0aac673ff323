//===- Recipes.h - Values that can be rebuilt in any form -------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_RECIPES_H
#define SCALPEL_LIB_RETYPE_RECIPES_H

#include "Graph.h"

namespace mlir::scalpel::retype {

/// The value of `op`, if it is a constant that can be given another.
Attribute getConstantValue(Operation *op);

/// Whether each element of the one result of `op` is an element of its first
/// operand, and no other operand has elements that it reads.
bool isRearrangement(Operation *op);

/// The constant that `value` comes from by rearrangements and by the ops that
/// satisfy `isPassed`, or null.
Attribute findConstant(Value value, function_ref<bool(Operation *)> isPassed);

/// The distance between neighbours along `axis`, if it is static.
std::optional<int64_t> getStride(ShapedType type, unsigned axis);

/// Follows `count` channels, `stride` elements apart in the value of `recipe`,
/// back to its constant, and returns their stride there.
std::optional<int64_t> traceChannels(const Node &recipe, int64_t stride,
                                     int64_t count);

/// Rebuilds each recipe in the forms that its edges offer.
void rebuildRecipes(RewriterBase &rewriter, Graph &graph);

/// An uninitialized tensor of the shape of `like`.
Value createEmptyLike(OpBuilder &builder, Location location, Value like,
                      Type element);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_RECIPES_H
