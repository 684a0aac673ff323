//===- Trials.cpp - Trying a retyping on a copy ---------------------------===//

#include "Trials.h"

#include "scalpel/Execution/Errors.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::precision;

/// The ops that may be kept, in an order that a copy of `function` shares. A
/// loop or branch stands for the ops inside it. Constants and initial values
/// follow their users.
static SmallVector<Operation *> collectCandidates(func::FuncOp function,
                                                  Type from) {
  auto holdsFrom = [&](Type type) {
    return !isa<BaseMemRefType>(type) && getElementTypeOrSelf(type) == from;
  };
  SmallVector<Operation *> candidates;
  function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<RegionBranchOpInterface>(op))
      return WalkResult::advance();
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !op->hasTrait<OpTrait::IsTerminator>() &&
        !isa<tensor::EmptyOp, linalg::FillOp, ShapedDimOpInterface>(op) &&
        (llvm::any_of(op->getResultTypes(), holdsFrom) ||
         llvm::any_of(op->getOperandTypes(), holdsFrom)))
      candidates.push_back(op);
    return WalkResult::skip();
  });
  return candidates;
}

Trials::Trials(Operation *root, ArrayRef<func::FuncOp> functions,
               const RetypeOptions &options)
    : root(root), options(options) {
  for (func::FuncOp function : functions) {
    firstCandidates[function.getName()] = candidates.size();
    candidates.append(collectCandidates(function, options.from));
  }
}

llvm::Error Trials::retypeCopy(ModuleOp copy, const BitVector &kept) const {
  MLIRContext *context = copy.getContext();
  loadRetypeDialects(context);
  RetypeOptions own = options;
  own.from = parseType(concatText(options.from), context);
  own.to = parseType(concatText(options.to), context);
  SmallVector<Operation *> twins;
  for (func::FuncOp twin : copy.getOps<func::FuncOp>()) {
    auto first = firstCandidates.find(twin.getName());
    if (first == firstCandidates.end())
      continue;
    twins.push_back(twin);
    for (auto [index, op] : llvm::enumerate(collectCandidates(twin, own.from)))
      if (kept[first->second + index])
        own.except.push_back(op);
  }
  IRRewriter rewriter(context);
  Report silent(context, "");
  RetypeResult result = retypeFunctionTensors(rewriter, twins, own, silent);
  if (!result.failure)
    return llvm::Error::success();
  emitError(result.failure->location, result.failure->reason.str());
  return makeError("it cannot be retyped");
}

Trial precision::judge(ArrayRef<Run> before, ArrayRef<Run> after,
                       const Tolerance &tolerance) {
  SmallVector<Comparison, 0> comparisons = compare(before, after, tolerance);
  return {findFailure(comparisons), getLargestError(comparisons)};
}

Trial Trials::run(const BitVector &kept, const Reference &reference,
                  const Tolerance &tolerance) {
  ++count;
  SmallVector<Run, 0> runs = reference.experiment.run(
      root, [&](ModuleOp copy) { return retypeCopy(copy, kept); });
  return judge(reference.runs, runs, tolerance);
}
