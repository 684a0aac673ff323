//===- IndexProofs.h - What is certain about index values -------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_INDEXPROOFS_H
#define SCALPEL_LIB_SLICES_INDEXPROOFS_H

#include "IndexExpr.h"

namespace mlir::scalpel::slices {

// Each query looks at a bounded part of the IR, and answers false if that does
// not settle it.

/// `expr` in terms of the operands of the sums and products that define its
/// unknowns, with one name for unknowns that are computed alike.
IndexExpr expand(const IndexExpr &expr);

bool isProvablyAtMost(const IndexExpr &lhs, const IndexExpr &rhs);
bool areProvablyEqual(const IndexExpr &lhs, const IndexExpr &rhs);

/// Whether `size` is the extent of dimension `dim` of `shaped`.
bool isProvablyExtent(const IndexExpr &size, Value shaped, int64_t dim);

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_INDEXPROOFS_H
