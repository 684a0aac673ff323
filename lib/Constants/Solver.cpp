//===- Solver.cpp - Moving constants along the flow of values -------------===//

#include "Solver.h"

#include "Callables.h"
#include "scalpel/Support/Ancestors.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

/// The context in which a function's arguments stand for themselves. It shows
/// which results are an argument handed back, and so differ from call to call.
static constexpr Context kSymbolic = 1;
static constexpr Context kFirstAssumed = 2;

Incoming Edge::getSource() const { return {from->value, via, from->join}; }

SmallVector<Edge *> Node::getInputs() const {
  SmallVector<Edge *> inputs;
  for (Edge *edge = lastInput; edge; edge = edge->olderInput)
    inputs.push_back(edge);
  std::reverse(inputs.begin(), inputs.end());
  return inputs;
}

Solver::Solver(Flow flow, int64_t maxElements)
    : flow(std::move(flow)), maxElements(maxElements),
      assumptions(kFirstAssumed) {}

Node &Solver::solve(Value value, Context context) {
  Node &node = getNode({value, /*via=*/nullptr}, context);
  while (!unexpanded.empty() || !stale.empty() || !handedBack.empty()) {
    if (!unexpanded.empty())
      expand(*unexpanded.pop_back_val());
    else if (!stale.empty())
      update(*stale.pop_back_val());
    else
      settleUnreached(*handedBack.pop_back_val());
  }
  return node;
}

Node &Solver::getNode(Incoming source, Context context) {
  const void *key = source.join;
  Node *&node =
      nodeOf[{key ? key : source.value.getAsOpaquePointer(), context}];
  if (!node)
    unexpanded.push_back(node = new (nodes.Allocate()) Node(source, context));
  return *node;
}

void Solver::connect(Incoming source, Context context, Node &to,
                     Edge::Kind kind) {
  Node &from = getNode(source, context);
  Edge &edge = *new (edges) Edge{.from = &from,
                                 .to = &to,
                                 .via = source.via,
                                 .olderInput = to.lastInput,
                                 .olderUser = from.lastUser,
                                 .kind = kind};
  to.lastInput = from.lastUser = &edge;
  if (from.state != State::Unreached)
    stale.push_back(&edge);
}

void Solver::setState(Node &node, State state) {
  node.state = state;
  size_t first = stale.size();
  for (Edge *edge = node.lastUser; edge; edge = edge->olderUser)
    stale.push_back(edge);
  std::reverse(stale.begin() + first, stale.end());
}

void Solver::setConstant(Node &node, Constant constant) {
  node.constant = constant;
  setState(node, State::Constant);
}

void Solver::setVarying(Node &node, Node *cause) {
  node.cause = cause;
  setState(node, State::Varying);
}

Context Solver::assume(ArrayRef<Constant> arguments) {
  assumptions.emplace_back(arguments);
  return assumptions.size() - 1;
}

void Solver::expandArgument(Node &node, unsigned position) {
  if (node.context == kSymbolic) {
    node.argument = position;
    return setState(node, State::Argument);
  }
  if (Constant assumed = assumptions[node.context][position])
    return setConstant(node, assumed);
  connect({node.value, getOwner(node.value)}, kAllRuns, node);
}

void Solver::expand(Node &node) {
  if (node.join) {
    for (Incoming source : node.join->sources)
      connect(source, node.context, node);
    return;
  }
  if (node.context != kAllRuns && getCallableOfArgument(node.value))
    return expandArgument(node, cast<BlockArgument>(node.value).getArgNumber());

  Origin origin = flow.getOrigin(node.value);
  if (auto *constant = std::get_if<Constant>(&origin)) {
    setConstant(node, *constant);
  } else if (auto *sources = std::get_if<Merge>(&origin)) {
    for (Incoming source : *sources)
      connect(source, node.context, node);
  } else if (auto *returned = std::get_if<Returned>(&origin)) {
    for (Incoming source : returned->returns)
      connect(source, kSymbolic, node, Edge::Summary);
  } else if (auto *derivation = std::get_if<Derivation>(&origin)) {
    node.rule = derivation->rule;
    Operation *op = getOwner(node.value);
    connect({derivation->source, op}, node.context, node);
    for (Value integer : derivation->integers)
      connect({integer, op}, node.context, node);
  } else {
    // Most values end here and few are explained, so `explain` asks again.
    setVarying(node, &node);
  }
}

void Solver::update(Edge &edge) {
  if (edge.handled == edge.from->state || edge.to->state == State::Varying)
    return;
  edge.handled = edge.from->state;
  if (edge.kind == Edge::Summary)
    applySummary(edge);
  else if (edge.kind == Edge::Routes)
    route(*edge.to);
  else if (edge.kind == Edge::Awaits)
    handedBack.push_back(&edge);
  else if (edge.to->rule)
    derive(*edge.to);
  else
    merge(*edge.to, *edge.from);
}

void Solver::merge(Node &node, Node &input) {
  if (input.state == State::Varying)
    return setVarying(node, input.cause);
  if (node.state == State::Unreached) {
    node.constant = input.constant;
    node.argument = input.argument;
    return setState(node, input.state);
  }
  if (node.state != input.state || node.argument != input.argument ||
      node.constant != input.constant)
    setVarying(node, &node);
}

void Solver::applySummary(Edge &edge) {
  Node &returned = *edge.from, &result = *edge.to;
  if (returned.state == State::Argument) {
    if (result.context < kFirstAssumed)
      handedBack.push_back(&edge);
    auto call = result.value.getDefiningOp<CallOpInterface>();
    OperandRange operands = call.getArgOperands();
    if (returned.argument < operands.size() &&
        operands[returned.argument].getType() == result.value.getType())
      return connect({operands[returned.argument], call}, result.context,
                     result);
  }
  if (returned.state == State::Constant)
    merge(result, returned);
  else if (result.context == kSymbolic)
    setVarying(result, &result);
  else if (router && returned.state == State::Varying)
    route(result);
  else // It may still be constant, given what all the callers pass.
    connect(edge.getSource(), kAllRuns, result);
}

/// A call that never runs passes no value, but its callee may return the same
/// constant for all other calls. Propagation would bring that to light, so it
/// is found now, and a second application has nothing to add.
void Solver::settleUnreached(Edge &edge) {
  if (edge.to->state != State::Unreached)
    return;
  Node &returned = getNode(edge.getSource(), kAllRuns);
  if (!unexpanded.empty())
    handedBack.push_back(&edge);
  else if (returned.state == State::Constant)
    connect(edge.getSource(), kAllRuns, *edge.to);
  else if (returned.state == State::Unreached)
    connect(edge.getSource(), kAllRuns, *edge.to, Edge::Awaits);
}

/// Reads what the callee returns in the runs that the router chooses. An
/// operand that turns out to vary leads to another choice, and the two are
/// merged.
void Solver::route(Node &result) {
  auto call = result.value.getDefiningOp<CallOpInterface>();
  auto getEdges = [&](Edge::Kind kind) {
    return llvm::filter_to_vector(
        result.getInputs(), [&](Edge *edge) { return edge->kind == kind; });
  };
  if (getEdges(Edge::Routes).empty())
    for (Value operand : call.getArgOperands())
      connect({operand, call}, result.context, result, Edge::Routes);
  SmallVector<Constant> operands;
  for (Edge *edge : getEdges(Edge::Routes)) {
    if (edge->from->state == State::Unreached)
      return;
    edge->handled = edge->from->state;
    operands.push_back(edge->from->getConstant());
  }
  Context context = router(call, operands);
  for (Edge *edge : getEdges(Edge::Summary))
    if (edge->from->state == State::Varying)
      connect(edge->getSource(), context, result);
}

void Solver::derive(Node &node) {
  SmallVector<Edge *> inputs = node.getInputs();
  Node &source = *inputs.front()->from;
  if (source.state == State::Varying || source.state == State::Argument)
    return setVarying(node, source.cause);
  if (llvm::any_of(inputs, [](Edge *input) {
        return input->from->state == State::Unreached;
      }))
    return;

  SmallVector<IntegerAttr> integers;
  for (Edge *input : inputs) {
    Node &from = *input->from;
    input->handled = from.state;
    if (input != inputs.front())
      integers.push_back(
          from.state == State::Constant
              ? dyn_cast<IntegerAttr>(from.constant.getAttribute())
              : IntegerAttr());
  }
  Operation *op = getOwner(node.value);
  Decision<Constant> derived =
      source.constant.isOpaque()
          ? Refusal("'", op->getName(), "' of ", source.constant,
                    " cannot be evaluated")
          : node.rule({op, node.value.getType(), source.constant, integers,
                       maxElements, *windows});
  if (!derived) {
    notes[&node].push_back({op->getLoc(), derived.getRefusal()});
    setVarying(node, &node);
  } else if (node.state == State::Unreached) {
    setConstant(node, *derived);
  }
}
