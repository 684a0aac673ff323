//===- Retype.cpp - Changing a function's element type --------------------===//

#include "scalpel/Retype/Retype.h"

#include "Callees.h"
#include "Graph.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// Marks a function whose remaining floats are there to serve its integers.
static constexpr StringLiteral kQuantizedAttrName = "scalpel.quantized";

bool Retyping::affectsInside(Operation *op) const {
  auto affected = [&](Type type) { return affects(type); };
  return op
      ->walk([&](Block *block) {
        bool found = llvm::any_of(block->getArgumentTypes(), affected) ||
                     llvm::any_of(*block, [&](Operation &inner) {
                       return llvm::any_of(inner.getResultTypes(), affected);
                     });
        return found ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// An op that relies on the signature of `function` as it is, or null.
static Operation *findSignatureHolder(FunctionOpInterface function,
                                      CallIndex &calls) {
  for (CallOpInterface call : calls.getCalls(function))
    if (!passesSignature(call, function))
      return call;
  return calls.getAddressTaker(function);
}

static Targets chooseTargets(Graph &graph, ArrayRef<Operation *> functions,
                             size_t numGiven, CallIndex &calls) {
  const Retyping &retyping = graph.retyping;
  DenseSet<Operation *> excepted(llvm::from_range, retyping.except);
  Targets targets;
  for (auto [index, op] : llvm::enumerate(functions)) {
    auto function = cast<FunctionOpInterface>(op);
    if (function.isExternal()) {
      graph.miss(op, "a declaration keeps its signature");
      continue;
    }
    if (excepted.contains(op))
      continue;
    Target target = {index >= numGiven || !retyping.keepSignature,
                     !retyping.keepBody};
    if (target.signature)
      if (Operation *holder = findSignatureHolder(function, calls)) {
        graph.miss(op, "the signature stays, because '", holder->getName(),
                   "' refers to the function other than by calling it");
        target.signature = false;
      }
    if (retyping.quantizes() && op->getDiscardableAttr(kQuantizedAttrName) ==
                                    TypeAttr::get(retyping.from)) {
      graph.miss(op, "the body is quantized already");
      target.body = false;
    }
    targets[op] = target;
  }
  return targets;
}

static std::optional<Report::Miss> checkFunction(Operation *op,
                                                 const Retyping &retyping) {
  if (!isa<FunctionOpInterface>(op))
    return {{op->getLoc(),
             Refusal("the target '", op->getName(), "' is not a function")}};
  if (op == retyping.scope && op->getParentOp() && !retyping.keepSignature)
    return {{op->getLoc(),
             Refusal("the callers of this function are out of reach: run the "
                     "script on the module, or use 'keep_signature'")}};
  return std::nullopt;
}

static std::optional<Report::Miss> decide(Graph &graph, const Targets &targets,
                                          CallIndex &calls) {
  buildGraph(graph, targets, calls);
  protectMisfits(graph);
  protectSwampedData(graph);
  chooseTypes(graph);
  return graph.retyping.quantizes() ? chooseGrids(graph) : std::nullopt;
}

static void explain(const Graph &graph, const Targets &targets,
                    Report &report) {
  if (!report.wantsReasons())
    return;
  for (const Report::Miss &miss : graph.misses)
    report.missed(miss.location, miss.reason);
  DenseSet<Operation *> changed;
  auto addFunction = [&](Operation *op) {
    changed.insert(isa<FunctionOpInterface>(op)
                       ? op
                       : op->getParentOfType<FunctionOpInterface>());
  };
  for (const Node &node : graph.nodes)
    if (!node.isOld && node.role != Role::Recipe)
      addFunction(node.op);
  const Retyping &retyping = graph.retyping;
  for (Operation *function : llvm::make_first_range(targets))
    if (changed.contains(function))
      report.passed(function->getLoc(), "retyped from ", retyping.from, " to ",
                    retyping.to);
    else
      report.missed(function->getLoc(),
                    Refusal("the function has no tensor of ", retyping.from,
                            " that can become ", retyping.to));
}

RetypeResult scalpel::retypeFunctionTensors(RewriterBase &rewriter,
                                            ArrayRef<Operation *> given,
                                            const RetypeOptions &options,
                                            Report &report) {
  if (given.empty())
    return {};
  if (std::optional<Refusal> refusal = checkRetypeOptions(options))
    return {{}, {{given.front()->getLoc(), *refusal}}};
  Retyping retyping(options);
  if (!retyping.scope)
    for (Operation *op = given.front(); op; op = op->getParentOp())
      retyping.scope = op;
  for (Operation *op : given)
    if (std::optional<Report::Miss> failure = checkFunction(op, retyping))
      return {{}, failure};

  llvm::SetVector<Operation *> functions(llvm::from_range, given);
  size_t numGiven = functions.size();
  CallIndex before(retyping.scope);
  CalleeFollower follower(retyping, before);
  if (retyping.followCalls)
    follower.follow(functions);
  std::optional<CallIndex> after;
  CallIndex &calls =
      follower.hasCloned() ? after.emplace(retyping.scope) : before;

  Graph graph(retyping, report.wantsReasons());
  Targets targets =
      chooseTargets(graph, functions.getArrayRef(), numGiven, calls);
  if (std::optional<Report::Miss> failure = decide(graph, targets, calls)) {
    follower.rollBack();
    return {{}, failure};
  }
  follower.commit(rewriter);
  explain(graph, targets, report);
  applyGraph(rewriter, graph);

  if (retyping.quantizes())
    for (auto &entry : targets)
      if (entry.second.body && retyping.affectsInside(entry.first))
        rewriter.modifyOpInPlace(entry.first, [&] {
          entry.first->setDiscardableAttr(kQuantizedAttrName,
                                          TypeAttr::get(retyping.from));
        });
  return {SmallVector<Operation *>(functions.getArrayRef()), std::nullopt};
}
