//===- IndexExpr.cpp - Polynomials over index values ----------------------===//

#include "IndexExpr.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

bool Product::multiplyBy(Value factor) {
  if (count == kMaxFactors)
    return false;
  factors[count++] = factor;
  return true;
}

bool Product::divideBy(Value factor) {
  Value *end = factors.data() + count;
  Value *found = std::find(factors.data(), end, factor);
  if (found == end)
    return false;
  std::rotate(found, found + 1, end);
  --count;
  return true;
}

bool Product::operator==(const Product &other) const {
  return count == other.count &&
         std::is_permutation(factors.data(), factors.data() + count,
                             other.factors.data());
}

IndexExpr::IndexExpr(Value value) {
  APInt known;
  if (isa<OpResult>(value) && matchPattern(value, m_ConstantInt(&known))) {
    accumulate(constant, known.getSExtValue());
    return;
  }
  terms.push_back({1, {}});
  terms.back().unknowns.multiplyBy(value);
}

int64_t IndexExpr::multiply(int64_t lhs, int64_t rhs) {
  int64_t product;
  overflowed |= llvm::MulOverflow(lhs, rhs, product) != 0;
  return product;
}

void IndexExpr::accumulate(int64_t &sum, int64_t amount) {
  // The least int64_t stands for "dynamic" in an op, so it is out of range too.
  overflowed |=
      llvm::AddOverflow(sum, amount, sum) || ShapedType::isDynamic(sum);
}

void IndexExpr::addTerm(int64_t coefficient, const Product &unknowns) {
  if (coefficient == 0)
    return;
  Term *like = llvm::find_if(
      terms, [&](const Term &term) { return term.unknowns == unknowns; });
  if (like == terms.end())
    like = &terms.emplace_back(Term{0, unknowns});
  accumulate(like->coefficient, coefficient);
  if (like->coefficient == 0)
    terms.erase(like);
}

void IndexExpr::addProduct(const IndexExpr &lhs, const IndexExpr &rhs) {
  overflowed |= lhs.overflowed || rhs.overflowed;
  accumulate(constant, multiply(lhs.constant, rhs.constant));
  for (const Term &right : rhs.terms)
    addTerm(multiply(lhs.constant, right.coefficient), right.unknowns);
  for (const Term &left : lhs.terms) {
    addTerm(multiply(left.coefficient, rhs.constant), left.unknowns);
    for (const Term &right : rhs.terms) {
      Product unknowns = left.unknowns;
      for (Value factor : right.unknowns.getFactors())
        overflowed |= !unknowns.multiplyBy(factor);
      addTerm(multiply(left.coefficient, right.coefficient), unknowns);
    }
  }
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
    for (Value factor : by.unknowns.getFactors())
      if (!term.unknowns.divideBy(factor))
        return false;
    if (term.unknowns.getFactors().empty())
      quotient.constant = term.coefficient / by.coefficient;
    else
      quotient.addTerm(term.coefficient / by.coefficient, term.unknowns);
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

AffineMapAttr IndexBuilder::getMap(const IndexExpr &expr,
                                   MLIRContext *context) {
  SmallVector<int64_t> coefficients = {expr.getConstantTerm()};
  for (const IndexExpr::Term &term : expr.getTerms())
    coefficients.push_back(term.coefficient);
  std::lock_guard<std::mutex> lock(mutex);
  if (AffineMapAttr known = maps.lookup(coefficients))
    return known;
  return maps[ArrayRef(coefficients).copy(keys)] =
             AffineMapAttr::get(expr.getSumMap(context));
}

Value IndexBuilder::build(OpBuilder &builder, Location location,
                          const IndexExpr &expr) {
  SmallVector<Value> operands;
  for (const IndexExpr::Term &term : expr.getTerms()) {
    ArrayRef<Value> factors = term.unknowns.getFactors();
    Value product = factors.front();
    for (Value factor : factors.drop_front())
      product = arith::MulIOp::create(builder, location, product, factor);
    operands.push_back(product);
  }
  if (operands.size() == 1 && expr.getConstantTerm() == 0 &&
      expr.getTerms().front().coefficient == 1)
    return operands.front();
  // AffineApplyOp::create would look the op's name up as a string, and read the
  // location, which is seldom in the cache.
  MLIRContext *context = builder.getContext();
  std::optional<RegisteredOperationName> name = RegisteredOperationName::lookup(
      TypeID::get<affine::AffineApplyOp>(), context);
  if (!name)
    llvm::report_fatal_error("merging slices needs the affine dialect loaded");
  affine::AffineApplyOp::Properties properties{getMap(expr, context)};
  Operation *apply =
      Operation::create(location, *name, builder.getIndexType(), operands,
                        builder.getDictionaryAttr({}), &properties,
                        /*successors=*/{}, /*numRegions=*/0);
  return builder.insert(apply)->getResult(0);
}
