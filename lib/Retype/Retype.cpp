//===- Retype.cpp - Changing a function's element type --------------------===//

#include "scalpel/Retype/Retype.h"

#include "Callees.h"
#include "Convergence.h"
#include "Graph.h"
#include "Scope.h"
#include "scalpel/Retype/Quantization.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

/// An op that relies on the signature of `function` as it is, or null.
static Operation *findSignatureHolder(FunctionOpInterface function,
                                      CallIndex &calls) {
  for (CallOpInterface call : calls.getCalls(function))
    if (!passesSignature(call, function))
      return call;
  return calls.getAddressTaker(function);
}

/// Whether quantizing `function` has also decided which of its arguments and
/// results stay floats.
static bool hasSettledSignature(FunctionOpInterface function,
                                CallIndex &calls) {
  auto hasScale = [](ArrayAttr ports) {
    return ports && llvm::any_of(ports.getAsRange<DictionaryAttr>(),
                                 [](DictionaryAttr port) {
                                   return port.contains(kScaleAttrName);
                                 });
  };
  if (hasScale(function.getArgAttrsAttr()) ||
      hasScale(function.getResAttrsAttr()))
    return true;
  if (!calls.isVisibleOutside(function))
    return !calls.getCalls(function).empty();
  return llvm::any_of(calls.getCalls(function), [](CallOpInterface call) {
    auto caller = call->getParentOfType<FunctionOpInterface>();
    return caller && getQuantizedType(caller);
  });
}

/// Adds `functions` to the graph, with the parts of each that change.
static void addTargets(Graph &graph, ArrayRef<Operation *> functions,
                       size_t numGiven, CallIndex &calls) {
  const Retyping &retyping = graph.retyping;
  DenseSet<Operation *> excepted(llvm::from_range, retyping.except);
  for (auto [index, op] : llvm::enumerate(functions)) {
    auto function = cast<FunctionOpInterface>(op);
    if (function.isExternal()) {
      graph.miss(op, "a declaration keeps its signature");
      continue;
    }
    if (excepted.contains(op))
      continue;
    Function &target = graph.addFunction(op, function);
    target.isTarget = true;
    target.signatureChanges = index >= numGiven || !retyping.keepSignature;
    target.bodyChanges = !retyping.keepBody;
    if (target.signatureChanges)
      if (Operation *holder = findSignatureHolder(function, calls)) {
        graph.miss(op, "the signature stays, because '", holder->getName(),
                   "' refers to the function other than by calling it");
        target.signatureChanges = false;
      }
    if (retyping.quantizes() && getQuantizedType(op) == retyping.from) {
      graph.miss(op, "the body is quantized already");
      target.bodyChanges = false;
      target.signatureChanges &= !hasSettledSignature(function, calls);
    }
  }
}

static std::optional<Report::Miss> decide(Graph &graph, CallIndex &calls) {
  buildGraph(graph, calls);
  protectMisfits(graph);
  protectSwampedData(graph);
  chooseTypes(graph);
  return graph.retyping.quantizes() ? chooseGrids(graph) : std::nullopt;
}

static void explain(const Graph &graph, Report &report) {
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
  for (const Function &function : graph.functions) {
    if (!function.isTarget)
      continue;
    if (changed.contains(function.op))
      report.passed(function.op->getLoc(), "retyped from ", retyping.from,
                    " to ", retyping.to);
    else
      report.missed(function.op->getLoc(),
                    Refusal("the function has no tensor of ", retyping.from,
                            " that can become ", retyping.to));
  }
}

static void markQuantized(RewriterBase &rewriter, const Graph &graph) {
  for (const Function &function : graph.functions)
    if (function.bodyChanges && graph.retyping.affectsInside(function.op))
      rewriter.modifyOpInPlace(function.op, [&] {
        function.op->setDiscardableAttr(kQuantizedAttrName,
                                        TypeAttr::get(graph.retyping.from));
      });
}

void scalpel::loadRetypeDialects(MLIRContext *context) {
  context->loadDialect<arith::ArithDialect, linalg::LinalgDialect,
                       math::MathDialect, scf::SCFDialect,
                       tensor::TensorDialect>();
}

RetypeResult scalpel::retypeFunctionTensors(RewriterBase &rewriter,
                                            ArrayRef<Operation *> given,
                                            const RetypeOptions &options,
                                            Report &report) {
  if (given.empty())
    return {};
  if (std::optional<Refusal> refusal = checkRetypeOptions(options))
    return {{}, {{given.front()->getLoc(), *refusal}}};
  for (Operation *op : given)
    if (!isa<FunctionOpInterface>(op))
      return {{},
              {{op->getLoc(), Refusal("the target '", op->getName(),
                                      "' is not a function")}}};
  Retyping retyping(options);
  std::optional<CallIndex> ownIndex;
  if (std::optional<Report::Miss> failure =
          settleScope(retyping, given, ownIndex, report))
    return {{}, failure};

  llvm::SetVector<Operation *> functions(llvm::from_range, given);
  size_t numGiven = functions.size();
  CallIndex &calls = *retyping.calls;
  Graph graph(retyping, report.wantsReasons());
  graph.misses = exceptSolvers(retyping, functions.getArrayRef());
  CalleeFollower follower(retyping, calls);
  if (retyping.followCalls)
    follower.follow(functions);
  addTargets(graph, functions.getArrayRef(), numGiven, calls);
  if (std::optional<Report::Miss> failure = decide(graph, calls)) {
    follower.rollBack();
    return {{}, failure};
  }
  follower.commit(rewriter);
  explain(graph, report);
  applyGraph(rewriter, graph);
  if (retyping.quantizes())
    markQuantized(rewriter, graph);
  return {SmallVector<Operation *>(functions.getArrayRef()), std::nullopt};
}
