//===- Explanation.cpp - What --explain prints ----------------------------===//

#include "Explanation.h"

#include "scalpel/Support/Report.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

FailureOr<Explanation *> Explanation::attachTo(MLIRContext &context) {
  auto owned = std::make_unique<Explanation>();
  Explanation *explanation = owned.get();
  std::string category = kRemarkCategory.str();
  if (failed(remark::enableOptimizationRemarks(
          context, std::move(owned),
          std::make_unique<remark::RemarkEmittingPolicyAll>(),
          {category, category, category, category, category})))
    return failure();
  return explanation;
}

void Explanation::streamOptimizationRemark(
    const remark::detail::Remark &remark) {
  Location location = remark.getLocation();
  auto name = StringAttr::get(location.getContext(), remark.getRemarkName());
  InFlightDiagnostic message = emitRemark(location);
  if (remark.getRemarkType() == llvm::remarks::Type::Passed) {
    ++countsByOp[name].rewritten;
    message << "rewritten: ";
  } else if (remark.getRemarkType() == llvm::remarks::Type::Missed) {
    ++countsByOp[name].leftAlone;
    message << "left alone: ";
  }
  for (const remark::detail::Remark::Arg &argument : remark.getArgs())
    message << argument.val;
}

void Explanation::printCounts(raw_ostream &os) const {
  if (countsByOp.empty())
    os << "0 rewritten, 0 left alone: no op of Scalpel's found a site\n";
  for (const auto &[name, counts] : countsByOp)
    os << name.getValue() << ": " << counts.rewritten << " rewritten, "
       << counts.leftAlone << " left alone\n";
}
