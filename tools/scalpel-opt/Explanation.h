//===- Explanation.h - What --explain prints --------------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_EXPLANATION_H
#define SCALPEL_TOOLS_SCALPELOPT_EXPLANATION_H

#include "mlir/IR/Remarks.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::scalpel::opt {

/// Shows Scalpel's remarks at their source lines, and counts them.
class Explanation : public remark::detail::MLIRRemarkStreamerBase {
public:
  /// Turns the remarks on. The context owns the result.
  static FailureOr<Explanation *> attachTo(MLIRContext &context);

  void streamOptimizationRemark(const remark::detail::Remark &remark) override;

  /// One line for each transform op that reported on a site.
  void printCounts(raw_ostream &os) const;

private:
  struct Counts {
    size_t rewritten = 0;
    size_t leftAlone = 0;
  };
  llvm::MapVector<StringAttr, Counts> countsByOp;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_EXPLANATION_H
