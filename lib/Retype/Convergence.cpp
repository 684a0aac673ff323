//===- Convergence.cpp - Loops that run until an error is small -----------===//
//
// A wrong guess costs a hang on one side and a wide loop on the other. So any
// comparison of floats in a loop's condition may be a test of a tolerance,
// unless its shape shows that it is none.
//
//===----------------------------------------------------------------------===//

#include "Convergence.h"

#include "Recipes.h"
#include "scalpel/Support/Prefetcher.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/SetVector.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// An iteration may stall at an error of this many rounding steps.
static constexpr double kStallingSteps = 64;

static bool isComparison(Operation *op) {
  return isa<arith::CmpFOp, arith::CmpIOp, tosa::EqualOp, tosa::GreaterOp,
             tosa::GreaterEqualOp>(op);
}

/// Whether `test` holds only while its operand number `side` is the smaller.
static bool holdsBelow(Operation *test, unsigned side) {
  using Predicate = arith::CmpFPredicate;
  auto compare = dyn_cast<arith::CmpFOp>(test);
  if (!compare)
    return side == 1 && !isa<tosa::EqualOp>(test);
  Predicate predicate = compare.getPredicate();
  return side == 0 ? llvm::is_contained({Predicate::OLT, Predicate::OLE,
                                         Predicate::ULT, Predicate::ULE},
                                        predicate)
                   : llvm::is_contained({Predicate::OGT, Predicate::OGE,
                                         Predicate::UGT, Predicate::UGE},
                                        predicate);
}

/// Whether `value` is a truth value, or an integer that is made from one.
static bool isFlag(Value value) {
  Operation *op = value.getDefiningOp();
  Type element = getElementTypeOrSelf(value);
  return element.isInteger(1) ||
         (element.isInteger() && op && op->getNumOperands() != 0 &&
          getElementTypeOrSelf(op->getOperand(0)).isInteger(1));
}

namespace {
/// An `scf.while` or a `tosa.while_loop`.
class WhileLoop {
public:
  explicit WhileLoop(Operation *op)
      : op(op), head(op->getRegion(0).front()), body(op->getRegion(1).front()) {
  }

  /// The comparisons that its condition is made of, in any way.
  SmallVector<Operation *> findTests(const CallIndex &calls) const;

  /// The ops whose results must all be true for it to go on.
  llvm::SetVector<Operation *> findRequirements() const;

  /// Whether one side of `test` takes a step in each turn, and the other not.
  bool counts(Operation *test) const {
    return isComparison(test) &&
           isCounter(test->getOperand(0)) != isCounter(test->getOperand(1));
  }

private:
  Value getCondition() const { return head.back().getOperand(0); }
  OpResult findSource(Value value) const;
  bool isCounter(Value value) const;

  Operation *op;
  Block &head, &body;
};
} // namespace

/// The result that `value` hands on, from this turn or the last, or null.
OpResult WhileLoop::findSource(Value value) const {
  // A value that the loop only passes round has none.
  for (int step = 0; step < 8; ++step) {
    auto argument = dyn_cast<BlockArgument>(value);
    if (!argument) {
      Operation *producer = value.getDefiningOp();
      if (!isa<tensor::ExtractOp, tosa::ReshapeOp>(producer))
        return cast<OpResult>(value);
      value = producer->getOperand(0);
    } else if (argument.getOwner() == &head) {
      value = body.back().getOperand(argument.getArgNumber());
    } else if (argument.getOwner() != &body) {
      break;
    } else if (isa<scf::WhileOp>(op)) {
      value = head.back().getOperand(argument.getArgNumber() + 1);
    } else {
      value = head.getArgument(argument.getArgNumber());
    }
  }
  return nullptr;
}

bool WhileLoop::isCounter(Value value) const {
  OpResult sum = findSource(value);
  return sum &&
         isa<arith::AddFOp, arith::AddIOp, arith::SubFOp, arith::SubIOp,
             tosa::AddOp, tosa::SubOp>(sum.getOwner()) &&
         llvm::any_of(sum.getOwner()->getOperands(),
                      [&](Value term) { return findSource(term) == sum; });
}

SmallVector<Operation *> WhileLoop::findTests(const CallIndex &calls) const {
  SmallVector<Operation *> tests;
  llvm::SmallSetVector<OpResult, 8> flags;
  auto add = [&](Value value) {
    OpResult source = isFlag(value) ? findSource(value) : nullptr;
    // What is computed before the loop is the same in each turn.
    if (source && !source.getParentRegion()->isAncestor(op->getParentRegion()))
      flags.insert(source);
  };
  add(getCondition());
  for (size_t next = 0; next < flags.size(); ++next) {
    Operation *producer = flags[next].getOwner();
    unsigned number = flags[next].getResultNumber();
    if (isComparison(producer))
      tests.push_back(producer);
    llvm::for_each(producer->getOperands(), add);
    Operation *callee = calls.getCallee(producer);
    for (Region &region : (callee ? callee : producer)->getRegions())
      for (Block &block : region)
        if (!block.empty() && number < block.back().getNumOperands())
          add(block.back().getOperand(number));
  }
  return tests;
}

llvm::SetVector<Operation *> WhileLoop::findRequirements() const {
  llvm::SetVector<Operation *> ops;
  auto add = [&](Value value) {
    if (OpResult source = findSource(value))
      ops.insert(source.getOwner());
  };
  add(getCondition());
  for (size_t next = 0; next < ops.size(); ++next)
    if (isa<arith::AndIOp, tosa::LogicalAndOp>(ops[next]))
      llvm::for_each(ops[next]->getOperands(), add);
  return ops;
}

static Attribute findBound(Value value) {
  return findConstant(
      value, llvm::IsaPred<arith::ExtFOp, arith::TruncFOp, arith::SIToFPOp,
                           tosa::CastOp, tosa::ReshapeOp>);
}

/// What might keep `loop` from ending in the new type, or nothing.
static StringRef findRisk(const WhileLoop &loop, const Retyping &retyping) {
  double floor = std::ldexp(kStallingSteps, -int(retyping.getNewDigits()));
  llvm::SetVector<Operation *> requirements = loop.findRequirements();
  bool isLimited = llvm::any_of(
      requirements, [&](Operation *test) { return loop.counts(test); });
  for (Operation *test : loop.findTests(*retyping.calls)) {
    Value lhs = test->getOperand(0), rhs = test->getOperand(1);
    if (!isa<FloatType>(getElementTypeOrSelf(lhs)) || lhs == rhs ||
        loop.counts(test))
      continue;
    unsigned side = findBound(lhs) ? 1 : 0;
    std::optional<Elements> bound = Elements::get(findBound(side ? lhs : rhs));
    // With a limit, a tolerance that is given at run time is the caller's
    // choice.
    if (!bound && !isLimited)
      return "its tolerance, and no counter limits its turns";
    bool awaitsGrowth = requirements.contains(test) && holdsBelow(test, side);
    if (bound && bound->isSmall() && !awaitsGrowth &&
        bound->anyOf(
            [&](double number) { return 0 < number && number < floor; }))
      return "its tolerance";
  }
  return {};
}

/// Adds to `ops` the functions that they call, directly or not.
static void addCallees(llvm::SetVector<Operation *> &ops,
                       const CallIndex &calls) {
  for (size_t next = 0; next < ops.size(); ++next)
    ops[next]->walk([&](Operation *op) {
      if (Operation *callee = calls.getCallee(op))
        ops.insert(callee);
    });
}

SmallVector<Report::Miss, 0>
retype::exceptSolvers(Retyping &retyping, ArrayRef<Operation *> targets) {
  if (retyping.widens() || retyping.from.isInteger())
    return {};
  llvm::SetVector<Operation *> functions(llvm::from_range, targets), kept;
  if (retyping.followCalls)
    addCallees(functions, *retyping.calls);

  SmallVector<Report::Miss, 0> misses;
  Prefetcher ahead;
  for (Operation *function : functions)
    function->walk<WalkOrder::PreOrder>([&](Operation *op) {
      ahead.reach(op);
      if (!isa<scf::WhileOp, tosa::WhileOp>(op))
        return WalkResult::advance();
      StringRef risk = findRisk(WhileLoop(op), retyping);
      if (risk.empty() || !retyping.affectsInside(op))
        return WalkResult::advance();
      kept.insert(op);
      retyping.except.push_back(op);
      misses.push_back(
          {op->getLoc(), Refusal("the loop keeps ", retyping.from, ": in ",
                                 retyping.to, " it might never reach ", risk)});
      return WalkResult::skip();
    });

  addCallees(kept, *retyping.calls);
  for (Operation *target : targets)
    if (kept.contains(target)) {
      retyping.except.push_back(target);
      misses.push_back({target->getLoc(),
                        Refusal("the function keeps ", retyping.from,
                                ": a loop needs it to reach a tolerance")});
    }
  return misses;
}
