//===- WhileLoop.cpp - What a loop's condition is made of -----------------===//

#include "WhileLoop.h"

#include "Recipes.h"
#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Ends a search that goes round the loop, or along a long chain.
static constexpr size_t kMaxSteps = 16;
/// Keeps a large predicate from being read once for each loop that calls it.
static constexpr size_t kMaxFlags = 256;

static bool isComparison(Operation *op) {
  return isa<arith::CmpFOp, arith::CmpIOp, tosa::EqualOp, tosa::GreaterOp,
             tosa::GreaterEqualOp>(op);
}

static bool isSum(Operation *op) {
  return isa<arith::AddFOp, arith::AddIOp, arith::SubFOp, arith::SubIOp,
             tosa::AddOp, tosa::SubOp>(op);
}

static bool isProduct(Operation *op) {
  return isa<arith::MulFOp, arith::DivFOp, tosa::MulOp>(op);
}

/// Whether `value` is a truth value, or an integer that is made from one.
static bool isFlag(Value value) {
  Operation *op = value.getDefiningOp();
  Type element = getElementTypeOrSelf(value);
  return element.isInteger(1) ||
         (element.isInteger() && op && op->getNumOperands() != 0 &&
          getElementTypeOrSelf(op->getOperand(0)).isInteger(1));
}

/// What a select or an `scf.if` makes `result` if its condition holds, and if
/// not. Nothing for other ops.
static SmallVector<Value, 2> getArms(OpResult result) {
  if (auto choice = dyn_cast<arith::SelectOp>(result.getOwner()))
    return {choice.getTrueValue(), choice.getFalseValue()};
  if (auto choice = dyn_cast<scf::IfOp>(result.getOwner()))
    return {choice.thenYield().getOperand(result.getResultNumber()),
            choice.elseYield().getOperand(result.getResultNumber())};
  return {};
}

std::optional<WhileLoop> WhileLoop::get(Operation *op) {
  if (!isa<scf::WhileOp, tosa::WhileOp>(op))
    return std::nullopt;
  return WhileLoop(op);
}

/// The value that `value` only hands on, or else `value`.
Value WhileLoop::stepBack(Value value) const {
  if (auto result = dyn_cast<OpResult>(value)) {
    Operation *producer = result.getOwner();
    if (auto structured = dyn_cast<linalg::LinalgOp>(producer))
      return structured.getBlock()->back().getOperand(result.getResultNumber());
    return isa<tensor::ExtractOp, tosa::ReshapeOp>(producer)
               ? producer->getOperand(0)
               : value;
  }
  unsigned number = cast<BlockArgument>(value).getArgNumber();
  if (value.getParentBlock() == body)
    return isa<scf::WhileOp>(op) ? head->back().getOperand(number + 1)
                                 : head->getArgument(number);
  if (value.getParentBlock() != head)
    return lookThroughBody(value);
  Value next = body->back().getOperand(number);
  bool isPassedRound = next.getParentBlock() == body && stepBack(next) == value;
  return isPassedRound ? op->getOperand(number) : next;
}

/// Where the elements of `value` are computed, in this turn or the last.
Value WhileLoop::findSource(Value value) const {
  for (size_t step = 0; step < kMaxSteps; ++step)
    if (Value last = std::exchange(value, stepBack(value)); last == value)
      break;
  return value;
}

/// Whether `value` is computed before the loop, and not in it or in a callee.
bool WhileLoop::isOutside(Value value) const {
  Region *region = value.getParentRegion();
  if (isa<linalg::LinalgOp>(region->getParentOp()))
    region = region->getParentRegion();
  return region->isAncestor(op->getParentRegion());
}

Attribute WhileLoop::findConstant(Value value) const {
  return retype::findConstant(findSource(value),
                              llvm::IsaPred<arith::ExtFOp, arith::TruncFOp,
                                            arith::SIToFPOp, tosa::CastOp>);
}

bool WhileLoop::isFixed(Value value) const {
  return isOutside(findSource(value)) || findConstant(value);
}

bool WhileLoop::isCounter(Value value) const {
  SmallVector<Operation *> path;
  while (path.size() < kMaxSteps) {
    Operation *step = findSource(value).getDefiningOp();
    if (!step)
      return false;
    // With both a sum and a product, a cycle can near a limit for ever.
    if (auto cycle = llvm::make_range(llvm::find(path, step), path.end());
        !cycle.empty())
      return llvm::any_of(cycle, isSum) != llvm::any_of(cycle, isProduct);
    path.push_back(step);
    if (isa<CastOpInterface>(step) && step->getNumOperands() == 1) {
      value = step->getOperand(0);
      continue;
    }
    if (!isSum(step) && !isProduct(step) &&
        !isa<arith::MinimumFOp, arith::MinNumFOp, tosa::MinimumOp>(step))
      return false;
    bool isFirstFixed = isFixed(step->getOperand(0));
    if (isFirstFixed == isFixed(step->getOperand(1)))
      return false;
    value = step->getOperand(isFirstFixed ? 1 : 0);
  }
  return false;
}

bool WhileLoop::counts(Operation *test) const {
  if (!isComparison(test))
    return false;
  Value lhs = test->getOperand(0), rhs = test->getOperand(1);
  return isFixed(lhs) ? isCounter(rhs) : isFixed(rhs) && isCounter(lhs);
}

std::optional<SmallVector<Operation *>>
WhileLoop::findTests(const CallIndex &calls) const {
  SmallVector<Operation *> tests;
  llvm::SmallSetVector<OpResult, 8> flags;
  auto add = [&](Value value) {
    auto source = dyn_cast<OpResult>(findSource(value));
    if (source && isFlag(source) && !isOutside(source))
      flags.insert(source);
  };
  add(getCondition());
  for (size_t next = 0; next < flags.size(); ++next) {
    if (flags.size() > kMaxFlags)
      return std::nullopt;
    Operation *producer = flags[next].getOwner();
    unsigned number = flags[next].getResultNumber();
    if (isComparison(producer))
      tests.push_back(producer);
    llvm::for_each(producer->getOperands(), add);
    Operation *callee = calls.getCallee(producer);
    for (Region &region : (callee ? callee : producer)->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          for (OpOperand &operand : block.back().getOpOperands())
            // In an inner loop, any flag can become any other.
            if (operand.getOperandNumber() == number ||
                isa<LoopLikeOpInterface>(producer))
              add(operand.get());
  }
  return tests;
}

llvm::MapVector<Operation *, bool> WhileLoop::findRequirements() const {
  llvm::MapVector<Operation *, bool> outcomes;
  SmallVector<std::pair<Value, bool>> pending = {{getCondition(), true}};
  while (!pending.empty()) {
    auto [value, outcome] = pending.pop_back_val();
    auto flag = dyn_cast<OpResult>(findSource(value));
    if (!flag || isOutside(flag) ||
        !outcomes.try_emplace(flag.getOwner(), outcome).second)
      continue;
    Operation *producer = flag.getOwner();
    if (outcome ? isa<arith::AndIOp, tosa::LogicalAndOp>(producer)
                : isa<arith::OrIOp, tosa::LogicalOrOp>(producer)) {
      for (Value operand : producer->getOperands())
        pending.emplace_back(operand, outcome);
    } else if (isa<tosa::LogicalNotOp>(producer) ||
               (isa<arith::XOrIOp>(producer) &&
                matchPattern(producer->getOperand(1), m_One()))) {
      pending.emplace_back(producer->getOperand(0), !outcome);
    }
    // An arm that is always the other outcome must not be taken.
    SmallVector<Value, 2> arms = getArms(flag);
    for (auto [index, arm] : llvm::enumerate(arms))
      if (matchPattern(arm, outcome ? m_Zero() : m_One()))
        pending.append({{producer->getOperand(0), index == 1},
                        {arms[1 - index], outcome}});
  }
  return outcomes;
}
