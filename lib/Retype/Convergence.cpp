//===- Convergence.cpp - Loops that run until an error is small -----------===//
//
// A wrong guess costs a hang on one side and a wide loop on the other. So any
// comparison of floats in a loop's condition may be a test of a tolerance,
// unless its shape shows that it is none.
//
//===----------------------------------------------------------------------===//

#include "Convergence.h"

#include "Ways.h"
#include "WhileLoop.h"
#include "scalpel/Support/Prefetcher.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/SetVector.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// An iteration may stall at an error of this many rounding steps.
static constexpr double kStallingSteps = 64;

/// Whether `test` holds only while its operand number `side` is the smaller.
static bool holdsBelow(Operation *test, unsigned side) {
  using enum arith::CmpFPredicate;
  auto compare = dyn_cast<arith::CmpFOp>(test);
  if (!compare)
    return side == 1 && !isa<tosa::EqualOp>(test);
  arith::CmpFPredicate predicate = compare.getPredicate();
  return side == 0 ? llvm::is_contained({OLT, OLE, ULT, ULE}, predicate)
                   : llvm::is_contained({OGT, OGE, UGT, UGE}, predicate);
}

/// The kind of tolerance that `loop` might not reach in the new type, if any.
static std::optional<Goal> findGoal(const WhileLoop &loop,
                                    const Retyping &retyping) {
  std::optional<SmallVector<Operation *>> tests =
      loop.findTests(*retyping.calls);
  if (!tests)
    return Goal::AtRunTime;
  double floor = std::ldexp(kStallingSteps, -int(retyping.getNewDigits()));
  llvm::MapVector<Operation *, bool> requirements = loop.findRequirements();
  bool isLimited = llvm::any_of(
      requirements.keys(), [&](Operation *test) { return loop.counts(test); });
  std::optional<Goal> goal;
  for (Operation *test : *tests) {
    Value lhs = test->getOperand(0), rhs = test->getOperand(1);
    if (!isa<FloatType>(getElementTypeOrSelf(lhs)) || lhs == rhs ||
        loop.counts(test))
      continue;
    unsigned side = loop.findConstant(rhs) ? 0 : 1;
    std::optional<Elements> bound =
        Elements::get(loop.findConstant(side ? lhs : rhs));
    // With a limit, a tolerance that is given at run time is the caller's
    // choice.
    if (!bound && !isLimited)
      return Goal::AtRunTime;
    auto *required = requirements.find(test);
    bool awaitsGrowth = required != requirements.end() &&
                        holdsBelow(test, required->second ? side : 1 - side);
    if (bound && bound->isSmall() && !awaitsGrowth &&
        bound->anyOf(
            [&](double number) { return 0 < number && number < floor; }))
      goal = Goal::Constant;
  }
  return goal;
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

/// Adds to `functions` those that call them, directly or not.
static void addCallers(llvm::SetVector<Operation *> &functions,
                       const CallIndex &calls) {
  for (size_t next = 0; next < functions.size(); ++next)
    for (CallOpInterface call : calls.getCalls(functions[next]))
      if (auto caller = call->getParentOfType<FunctionOpInterface>())
        functions.insert(caller);
}

SmallVector<Report::Miss, 0>
retype::exceptSolvers(Retyping &retyping, ArrayRef<Operation *> targets) {
  if (retyping.narrowLoops || retyping.widens() || retyping.from.isInteger())
    return {};
  llvm::SetVector<Operation *> functions(llvm::from_range, targets), kept;
  if (retyping.followCalls)
    addCallees(functions, *retyping.calls);
  size_t numRetyped = functions.size();
  addCallers(functions, *retyping.calls);

  SmallVector<Report::Miss, 0> misses;
  auto keep = [&](Operation *op, const char *what, const char *who) {
    retyping.except.push_back(op);
    misses.push_back(
        {op->getLoc(),
         Refusal(what, " keeps ", retyping.from, ": in ", retyping.to, who,
                 " might never reach its tolerance",
                 retyping.suggestsOptions ? "; 'narrow_loops' takes that risk"
                                          : "")});
  };
  Prefetcher ahead;
  for (size_t index : llvm::seq(functions.size()))
    functions[index]->walk<WalkOrder::PreOrder>([&](Operation *op) {
      ahead.reach(op);
      std::optional<WhileLoop> loop = WhileLoop::get(op);
      if (!loop)
        return WalkResult::advance();
      std::optional<Goal> goal = findGoal(*loop, retyping);
      if (!goal || !retyping.affectsInside(op))
        return WalkResult::advance();
      kept.insert(op);
      if (index < numRetyped) {
        retyping.solvers[op] = *goal;
        keep(op, "the loop", " it");
      }
      return WalkResult::skip();
    });

  addCallees(kept, *retyping.calls);
  for (Operation *target : targets)
    if (kept.contains(target))
      keep(target, "the function", " a loop that calls it");
  return misses;
}

/// Whether `node` is an argument of one element, which is about to change.
static bool isLoneArgument(const Node &node) {
  if (node.role != Role::Boundary || !node.isSignature ||
      !isa_and_present<BlockArgument>(node.value))
    return false;
  auto shaped = dyn_cast<ShapedType>(node.value.getType());
  return !shaped || (shaped.hasStaticShape() && shaped.getNumElements() == 1);
}

void retype::protectSolverInputs(Graph &graph) {
  if (graph.solvers.empty())
    return;
  for (Goal goal : {Goal::Constant, Goal::AtRunTime}) {
    auto isOpen = [&](const Node &node) {
      return passesErrors(node) ||
             (goal == Goal::AtRunTime && isLoneArgument(node));
    };
    BitVector inputs(graph.nodes.size());
    for (const Solver &solver : graph.solvers)
      for (size_t index : llvm::seq(solver.firstEdge, solver.endEdge))
        if (Edge &edge = graph.edges[index];
            solver.goal == goal && edge.carriesElements() && isOpen(*edge.from))
          inputs.set(edge.from->id);
    BitVector before = floodFrom(
        graph, [&](const Node &node) { return inputs[node.id]; }, isOpen,
        Direction::Backward);
    graph.missSignatures(
        [&](const Node &node) {
          return before[node.id] && isLoneArgument(node);
        },
        ": a loop's tolerance may depend on it");
    // Other moves follow their operands.
    for (unsigned id : before.set_bits())
      if (Node &node = graph.nodes[id];
          node.role != Role::Move || llvm::any_of(node.ins, getConstant))
        node.isOld = true;
  }
}
