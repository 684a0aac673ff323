//===- ConstantAnalysis.cpp - Constants across calls ----------------------===//

#include "scalpel/Constants/ConstantAnalysis.h"

#include "Solver.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

ConstantAnalysis::ConstantAnalysis(Operation *root, Options options)
    : root(root), borrowIndex(std::move(options.getCallIndex)),
      solver(std::make_unique<Solver>(
          Flow(root, options.closedWorld,
               [this]() -> const CallIndex & { return getCallIndex(); }),
          options.maxElements)) {}

ConstantAnalysis::~ConstantAnalysis() = default;

Constant ConstantAnalysis::lookup(Value value, Context context) {
  return solver->solve(value, context).getConstant();
}

ArrayRef<Report::Miss> ConstantAnalysis::explain(Value value) {
  return solver->explain(solver->solve(value, kAllRuns));
}

Context ConstantAnalysis::assume(ArrayRef<Constant> arguments) {
  return solver->assume(arguments);
}

void ConstantAnalysis::setRouter(Router router) {
  solver->router = std::move(router);
}

CallIndex &ConstantAnalysis::getCallIndex() {
  if (!index)
    index = borrowIndex ? &borrowIndex() : &ownIndex.emplace(root);
  return *index;
}
