//===- IndexExpr.h - Polynomials over index values --------------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_INDEXEXPR_H
#define SCALPEL_LIB_SLICES_INDEXEXPR_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Value.h"

#include <map>
#include <optional>

namespace mlir::scalpel::slices {

/// A polynomial over index values, with 64-bit coefficients. It lives outside
/// the context, so arithmetic on it uniques nothing and creates no IR. An
/// overflow sticks to every result computed from it.
class IndexExpr {
public:
  struct Term {
    int64_t coefficient;
    SmallVector<Value, 1> factors;
  };

  IndexExpr(int64_t constant = 0);
  /// The integer that `value` is defined as, or else `value` as an unknown.
  explicit IndexExpr(Value value);

  bool hasOverflowed() const { return overflowed; }
  bool isConstant() const { return terms.empty() && !overflowed; }
  bool is(int64_t value) const { return isConstant() && constant == value; }
  int64_t getConstantTerm() const { return constant; }
  ArrayRef<Term> getTerms() const { return terms; }

  /// The number of operands that it takes to compute this.
  size_t countFactors() const;

  IndexExpr &operator+=(const IndexExpr &other);
  friend IndexExpr operator+(IndexExpr lhs, const IndexExpr &rhs) {
    lhs += rhs;
    return lhs;
  }
  friend IndexExpr operator-(const IndexExpr &lhs, const IndexExpr &rhs) {
    return lhs + rhs * -1;
  }
  IndexExpr operator*(const IndexExpr &other) const;

  /// The quotient, if `divisor` is one term that divides each term of this.
  std::optional<IndexExpr> divideExactly(const IndexExpr &divisor) const;

  /// The map that sums the terms, with one dimension for each. Dimensions,
  /// unlike symbols, accept any value.
  AffineMap getSumMap(MLIRContext *context) const;

private:
  void add(int64_t coefficient, ArrayRef<Value> factors);
  void addProduct(int64_t lhs, int64_t rhs, ArrayRef<Value> factors);

  int64_t constant = 0;
  bool overflowed = false;
  SmallVector<Term, 2> terms;
};

/// Turns expressions into IR.
class IndexBuilder {
public:
  /// A value for `expr`: one affine.apply at most, after an arith.muli for each
  /// product of unknowns.
  Value build(OpBuilder &builder, Location location, const IndexExpr &expr);

private:
  /// By coefficients. Uniquing a map costs more than the rest of a merge.
  std::map<SmallVector<int64_t>, AffineMapAttr> maps;
};

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_INDEXEXPR_H
