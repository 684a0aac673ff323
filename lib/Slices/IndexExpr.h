//===- IndexExpr.h - Polynomials over index values --------------*- C++ -*-===//

#ifndef SCALPEL_LIB_SLICES_INDEXEXPR_H
#define SCALPEL_LIB_SLICES_INDEXEXPR_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/Value.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <mutex>
#include <optional>

namespace mlir::scalpel::slices {

/// A product of a few index values. It is plain data, because windows are
/// copied at every step of a merge.
class Product {
public:
  static constexpr size_t kMaxFactors = 4;

  ArrayRef<Value> getFactors() const { return {factors.data(), count}; }

  /// Each returns false, and changes nothing, if there is no such product.
  bool multiplyBy(Value factor);
  bool divideBy(Value factor);

  bool operator==(const Product &other) const;

private:
  std::array<Value, kMaxFactors> factors;
  size_t count = 0;
};

/// A polynomial over index values, with 64-bit coefficients. It lives outside
/// the context, so arithmetic on it uniques nothing and creates no IR. An
/// overflow, of a coefficient or of a product, sticks to every result.
class IndexExpr {
public:
  struct Term {
    int64_t coefficient;
    Product unknowns;

    bool operator==(const Term &) const = default;
  };

  IndexExpr(int64_t constant = 0)
      : constant(constant), overflowed(ShapedType::isDynamic(constant)) {}
  /// The integer that `value` is defined as, or else `value` as an unknown.
  explicit IndexExpr(Value value);

  bool hasOverflowed() const { return overflowed; }
  bool isConstant() const { return terms.empty() && !overflowed; }
  bool is(int64_t value) const { return isConstant() && constant == value; }
  int64_t getConstantTerm() const { return constant; }
  ArrayRef<Term> getTerms() const { return terms; }

  /// Whether both are written the same way.
  bool isSpelledLike(const IndexExpr &other) const {
    return constant == other.constant && terms == other.terms && !overflowed &&
           !other.overflowed;
  }

  IndexExpr &operator+=(const IndexExpr &other) {
    addProduct(other, 1);
    return *this;
  }
  friend IndexExpr operator+(IndexExpr lhs, const IndexExpr &rhs) {
    lhs += rhs;
    return lhs;
  }
  friend IndexExpr operator-(IndexExpr lhs, const IndexExpr &rhs) {
    lhs.addProduct(rhs, -1);
    return lhs;
  }
  friend IndexExpr operator*(const IndexExpr &lhs, const IndexExpr &rhs) {
    IndexExpr product;
    product.addProduct(lhs, rhs);
    return product;
  }
  void addProduct(const IndexExpr &lhs, const IndexExpr &rhs);

  /// The quotient, if `divisor` is one term that divides each term of this.
  std::optional<IndexExpr> divideExactly(const IndexExpr &divisor) const;

  /// The map that sums the terms, with one dimension for each. Dimensions,
  /// unlike symbols, accept any value.
  AffineMap getSumMap(MLIRContext *context) const;

private:
  int64_t multiply(int64_t lhs, int64_t rhs);
  void accumulate(int64_t &sum, int64_t amount);
  void addTerm(int64_t coefficient, const Product &unknowns);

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
  AffineMapAttr getMap(const IndexExpr &expr, MLIRContext *context);

  /// A pattern's builder can serve several threads.
  std::mutex mutex;
  /// By coefficients. Uniquing a map costs more than the rest of a merge.
  DenseMap<ArrayRef<int64_t>, AffineMapAttr> maps;
  llvm::BumpPtrAllocator keys;
};

} // namespace mlir::scalpel::slices

#endif // SCALPEL_LIB_SLICES_INDEXEXPR_H
