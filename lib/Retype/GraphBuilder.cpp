//===- GraphBuilder.cpp - Reading functions into a graph ------------------===//

#include "GraphBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

GraphBuilder::GraphBuilder(Graph &graph, CallIndex &calls)
    : graph(graph), retyping(graph.retyping), calls(calls), table(retyping),
      verdicts(retyping), excepted(llvm::from_range, retyping.except) {}

void GraphBuilder::visitRegions(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      for (BlockArgument argument : block.getArguments())
        if (retyping.affects(argument.getType()))
          getArgumentNode(argument);
      for (Operation &inner : block) {
        size_t firstEdge = retyping.solvers.empty() ? 0 : graph.edges.size();
        visit(&inner);
        if (auto solver = retyping.solvers.find(&inner);
            solver != retyping.solvers.end())
          graph.solvers.push_back(
              {solver->second, firstEdge, graph.edges.size()});
      }
    }
}

void GraphBuilder::visit(Operation *op) {
  ahead.reach(op);
  bool hasRegions = op->getNumRegions() != 0;
  bool branches = op->getNumSuccessors() != 0;
  if (!hasRegions && !branches && !touchesOldType(op))
    return;
  // A nested function is read when its turn comes.
  if (hasRegions && op->getNumResults() == 0)
    if (auto function = dyn_cast<FunctionOpInterface>(op)) {
      if (!function.isExternal())
        getFunction(op);
      return;
    }
  bool isListed = !excepted.empty() && excepted.contains(op);
  llvm::SaveAndRestore excepting(isExcepted, isExcepted || isListed);
  llvm::SaveAndRestore freezing(isFrozen, isFrozen || isListed);

  if (branches ||
      (op->getNumResults() == 0 && !hasRegions && !op->getNextNode() &&
       op->mightHaveTrait<OpTrait::IsTerminator>()))
    return visitTerminator(op);
  // Another dialect's region op might compute on what it forwards.
  if (hasRegions &&
      isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
          scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp>(op))
    return visitRegionBranch(cast<RegionBranchOpInterface>(op));
  Semantics semantics = table.get(op);
  if ((semantics.kind == Semantics::Opaque || semantics.isGeneric) &&
      (visitCall(op) || visitGlobalAccess(op)))
    return;
  if (anyType(op, [&](Type type) { return retyping.isOpaque(type); }))
    return visitOpaque(op);
  if (!hasRegions)
    return visitPlain(op, semantics);
  if (isa<scf::ReduceOp>(op))
    return visitReduce(op);
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return visitLinalg(structured);
  if (!visitMask(op))
    visitPlain(op, semantics);
}

void GraphBuilder::build() {
  size_t numTargets = graph.functions.size();
  functions.reserve(numTargets);
  for (Function &target : graph.functions)
    addSignature(target);
  for (size_t i = 0; i < numTargets; ++i)
    if (graph.functions[i].signatureChanges)
      for (CallOpInterface call : calls.getCalls(graph.functions[i].op))
        readAround(call);
  // Reading a function can add others.
  for (size_t i = 0; i < graph.functions.size(); ++i) {
    current = &graph.functions[i];
    isFrozen = !current->bodyChanges;
    memory = nullptr;
    visitRegions(current->op);
  }
  pinSharedGlobals();
  markLinks();

  for (Edge *edge : earlyUses) {
    Node *from = getNode(edge->use->get());
    edge->from = from ? from : addNode(Role::Pinned, retyping.scope);
    edge->from->outs.add(*edge);
  }
  for (Value source : earlyCastSources)
    if (Node *node = getNode(source))
      node->needsDigits = true;
}

void retype::buildGraph(Graph &graph, CallIndex &calls) {
  GraphBuilder(graph, calls).build();
}
