//===- IndexExpr.cpp - Polynomials over index values ----------------------===//

#include "IndexExpr.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

IndexExpr::IndexExpr(int64_t constant) { add(constant, {}); }

IndexExpr::IndexExpr(Value value) {
  if (std::optional<int64_t> known = getConstantIntValue(value))
    add(*known, {});
  else
    terms.push_back({1, {value}});
}

size_t IndexExpr::countFactors() const {
  size_t count = 0;
  for (const Term &term : terms)
    count += term.factors.size();
  return count;
}

void IndexExpr::add(int64_t coefficient, ArrayRef<Value> factors) {
  if (coefficient == 0)
    return;
  // The least int64_t stands for "dynamic" in an op, so it is out of range too.
  auto accumulate = [&](int64_t &sum) {
    overflowed |=
        llvm::AddOverflow(sum, coefficient, sum) || ShapedType::isDynamic(sum);
  };
  if (factors.empty())
    return accumulate(constant);

  Term *like = llvm::find_if(terms, [&](const Term &term) {
    return std::is_permutation(factors.begin(), factors.end(),
                               term.factors.begin(), term.factors.end());
  });
  if (like == terms.end())
    like = &terms.emplace_back(Term{0, SmallVector<Value, 1>(factors)});
  accumulate(like->coefficient);
  if (like->coefficient == 0)
    terms.erase(like);
}

void IndexExpr::addProduct(int64_t lhs, int64_t rhs, ArrayRef<Value> factors) {
  int64_t product;
  overflowed |= llvm::MulOverflow(lhs, rhs, product) != 0;
  add(product, factors);
}

IndexExpr &IndexExpr::operator+=(const IndexExpr &other) {
  overflowed |= other.overflowed;
  add(other.constant, {});
  for (const Term &term : other.terms)
    add(term.coefficient, term.factors);
  return *this;
}

IndexExpr IndexExpr::operator*(const IndexExpr &other) const {
  IndexExpr product;
  product.overflowed = overflowed || other.overflowed;
  product.addProduct(constant, other.constant, {});
  for (const Term &right : other.terms)
    product.addProduct(constant, right.coefficient, right.factors);
  for (const Term &left : terms) {
    product.addProduct(left.coefficient, other.constant, left.factors);
    for (const Term &right : other.terms) {
      SmallVector<Value> factors(left.factors.begin(), left.factors.end());
      llvm::append_range(factors, right.factors);
      product.addProduct(left.coefficient, right.coefficient, factors);
    }
  }
  return product;
}

std::optional<IndexExpr>
IndexExpr::divideExactly(const IndexExpr &divisor) const {
  if (overflowed || divisor.overflowed ||
      divisor.terms.size() + (divisor.constant != 0) != 1)
    return std::nullopt;
  Term by = divisor.terms.empty() ? Term{divisor.constant, {}}
                                  : divisor.terms.front();

  IndexExpr quotient;
  auto divide = [&](Term term) {
    for (Value factor : by.factors) {
      Value *found = llvm::find(term.factors, factor);
      if (found == term.factors.end())
        return false;
      term.factors.erase(found);
    }
    quotient.add(term.coefficient / by.coefficient, term.factors);
    return term.coefficient % by.coefficient == 0;
  };
  if ((constant != 0 && !divide({constant, {}})) ||
      !llvm::all_of(terms, divide))
    return std::nullopt;
  return quotient;
}

AffineMap IndexExpr::getSumMap(MLIRContext *context) const {
  AffineExpr sum = getAffineConstantExpr(0, context);
  for (auto [position, term] : llvm::enumerate(terms))
    sum = sum + getAffineDimExpr(position, context) * term.coefficient;
  return AffineMap::get(terms.size(), /*symbolCount=*/0, sum + constant);
}

Value IndexBuilder::build(OpBuilder &builder, Location location,
                          const IndexExpr &expr) {
  SmallVector<Value> operands;
  SmallVector<int64_t> coefficients = {expr.getConstantTerm()};
  for (const IndexExpr::Term &term : expr.getTerms()) {
    Value product = term.factors.front();
    for (Value factor : llvm::drop_begin(term.factors))
      product = arith::MulIOp::create(builder, location, product, factor);
    operands.push_back(product);
    coefficients.push_back(term.coefficient);
  }
  if (coefficients == ArrayRef<int64_t>{0, 1})
    return operands.front();

  AffineMapAttr &map = maps[coefficients];
  if (!map)
    map = AffineMapAttr::get(expr.getSumMap(builder.getContext()));
  return affine::AffineApplyOp::create(builder, location,
                                       builder.getIndexType(), map, operands);
}
