//===- ConstantAnalysis.cpp - Constants across calls ----------------------===//

#include "scalpel/Constants/ConstantAnalysis.h"

#include "Flow.h"

#include <deque>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;
using Context = ConstantAnalysis::Context;

/// The context in which a function's arguments stand for themselves. It shows
/// which results are an argument handed back, and so differ from call to call.
static constexpr Context kSymbolic = 1;
static constexpr Context kFirstAssumed = 2;

/// More notes than this would bury the error.
static constexpr size_t kMaxNotes = 16;

namespace {
/// What is known of a value. It only moves from `Unreached`, through at most
/// one of the middle two, to `Varying`, so each edge is handled at most twice.
enum class State : uint8_t { Unreached, Constant, Argument, Varying };

struct Node;

struct Edge {
  Node *from;
  Node *to;
  Operation *via;
  /// Whether `from` is what the callee of `to` returns, in `kSymbolic`.
  bool isSummary;
  State handled = State::Unreached;
};

/// A value in a context.
struct Node {
  Node(Value value, Context context) : value(value), context(context) {}

  Value value;
  Context context;
  State state = State::Unreached;
  /// The position, in state `Argument`.
  unsigned argument = 0;
  /// The first constant that arrived. Explanations read it in `Varying` too.
  Constant constant;
  /// Where the variation starts, in state `Varying`.
  Node *cause = nullptr;
  /// Null for a merge. Otherwise the first input is the rule's source.
  Derivation::Rule rule = nullptr;
  SmallVector<Edge *, 1> inputs, users;
};
} // namespace

static Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

/// Grows the graph backwards from each query, and moves facts forwards along
/// it. Cycles start out unreached, so a value that a loop or a recursion only
/// hands on stays constant.
class ConstantAnalysis::Solver {
public:
  Solver(Operation *root, Options options)
      : flow(root, options.closedWorld), maxElements(options.maxElements) {}

  Node &solve(Value value, Context context) {
    Node &node = getNode(value, context);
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

  ArrayRef<Report::Miss> explain(Node &node);

  Flow flow;
  SmallVector<SmallVector<Constant, 0>> assumptions;

private:
  Node &getNode(Value value, Context context) {
    Node *&node = nodeOf[{value, context}];
    if (!node)
      unexpanded.push_back(node = &nodes.emplace_back(value, context));
    return *node;
  }

  void connect(Incoming source, Context context, Node &to,
               bool isSummary = false) {
    Node &from = getNode(source.value, context);
    Edge &edge = edges.emplace_back(Edge{&from, &to, source.via, isSummary});
    to.inputs.push_back(&edge);
    from.users.push_back(&edge);
    if (from.state != State::Unreached)
      stale.push_back(&edge);
  }

  void setState(Node &node, State state) {
    node.state = state;
    stale.append(node.users);
  }

  void setConstant(Node &node, Constant constant) {
    node.constant = constant;
    setState(node, State::Constant);
  }

  void setVarying(Node &node, Node *cause) {
    node.cause = cause;
    setState(node, State::Varying);
  }

  void expand(Node &node);
  void expandArgument(Node &node, unsigned position);
  void update(Edge &edge);
  void merge(Node &node, Node &input);
  void applySummary(Edge &edge);
  void settleUnreached(Edge &edge);
  void derive(Node &node);

  int64_t maxElements;
  std::deque<Node> nodes;
  std::deque<Edge> edges;
  DenseMap<std::pair<Value, Context>, Node *> nodeOf;
  SmallVector<Node *> unexpanded;
  SmallVector<Edge *> stale;
  /// The summaries that sent a call result to the call's own operand.
  SmallVector<Edge *> handedBack;
  DenseMap<Node *, SmallVector<Report::Miss, 1>> notes;
};

void ConstantAnalysis::Solver::expandArgument(Node &node, unsigned position) {
  if (node.context == kSymbolic) {
    node.argument = position;
    return setState(node, State::Argument);
  }
  if (Constant assumed = assumptions[node.context - kFirstAssumed][position])
    return setConstant(node, assumed);
  connect({node.value, getOwner(node.value)}, kAllRuns, node);
}

void ConstantAnalysis::Solver::expand(Node &node) {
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
      connect(source, kSymbolic, node, /*isSummary=*/true);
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

void ConstantAnalysis::Solver::update(Edge &edge) {
  if (edge.handled == edge.from->state || edge.to->state == State::Varying)
    return;
  edge.handled = edge.from->state;
  if (edge.isSummary)
    applySummary(edge);
  else if (edge.to->rule)
    derive(*edge.to);
  else
    merge(*edge.to, *edge.from);
}

void ConstantAnalysis::Solver::merge(Node &node, Node &input) {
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

void ConstantAnalysis::Solver::applySummary(Edge &edge) {
  Node &returned = *edge.from, &result = *edge.to;
  if (returned.state == State::Argument) {
    if (result.context == kAllRuns)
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
  else // It may still be constant, given what all the callers pass.
    connect({returned.value, edge.via}, kAllRuns, result);
}

/// A call that never runs passes no value, but its callee may return the same
/// constant for all other calls. Propagation would bring that to light, so it
/// is found now, and a second application has nothing to add.
void ConstantAnalysis::Solver::settleUnreached(Edge &edge) {
  if (edge.to->state != State::Unreached)
    return;
  Node &returned = getNode(edge.from->value, kAllRuns);
  if (!unexpanded.empty())
    handedBack.push_back(&edge);
  else if (returned.state == State::Constant)
    connect({returned.value, edge.via}, kAllRuns, *edge.to);
}

void ConstantAnalysis::Solver::derive(Node &node) {
  Node &source = *node.inputs.front()->from;
  if (source.state == State::Varying || source.state == State::Argument)
    return setVarying(node, source.cause);
  if (llvm::any_of(node.inputs, [](Edge *input) {
        return input->from->state == State::Unreached;
      }))
    return;

  SmallVector<IntegerAttr> integers;
  for (Edge *input : node.inputs) {
    Node &from = *input->from;
    input->handled = from.state;
    if (input != node.inputs.front())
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
                       maxElements});
  if (!derived) {
    notes[&node].push_back({op->getLoc(), derived.getRefusal()});
    setVarying(node, &node);
  } else if (node.state == State::Unreached) {
    setConstant(node, *derived);
  }
}

static Report::Miss describeSource(const Edge &edge) {
  const Node &from = *edge.from;
  std::string text = isa<CallOpInterface>(edge.via)
                         ? "this call"
                         : concatText("this '", edge.via->getName(), "'");
  if (from.state == State::Constant)
    text += concatText(" passes ", from.constant);
  else if (from.constant)
    text += concatText(" passes ", from.constant, ", among other values");
  else
    text += " passes a value that is not constant";
  return {edge.via->getLoc(), Refusal("", text)};
}

/// The notes for a merge whose sources disagree.
static SmallVector<Report::Miss, 1> describeSources(const Node &node) {
  auto sources = llvm::filter_to_vector(node.inputs, [](Edge *edge) {
    return edge->isSummary ? edge->from->state == State::Constant
                           : edge->from->state != State::Unreached;
  });
  size_t total = sources.size();
  if (total > kMaxNotes) {
    // The notes must show a disagreement, however late it comes.
    Edge **other = llvm::find_if(sources, [&](Edge *edge) {
      return edge->from->constant != sources.front()->from->constant;
    });
    if (other != sources.end() && other >= &sources[kMaxNotes])
      sources[kMaxNotes - 1] = *other;
    sources.truncate(kMaxNotes);
  }
  SmallVector<Report::Miss, 1> notes;
  for (Edge *edge : sources)
    notes.push_back(describeSource(*edge));
  if (total > kMaxNotes)
    notes.push_back({node.value.getLoc(), Refusal("and ", total - kMaxNotes,
                                                  " more sources reach here")});
  return notes;
}

static Report::Miss describeUnreached(const Node &node) {
  CallableOpInterface callable = getCallableOfArgument(node.value);
  if (callable && node.inputs.empty())
    return {callable.getLoc(),
            Refusal("", describeCallable(callable), " is never called")};
  return {node.value.getLoc(), Refusal("no code that runs gives this a value")};
}

ArrayRef<Report::Miss> ConstantAnalysis::Solver::explain(Node &node) {
  if (node.state == State::Constant)
    return {};
  Node &cause = node.state == State::Varying ? *node.cause : node;
  auto [entry, isNew] = notes.try_emplace(&cause);
  if (!isNew)
    return entry->second;
  if (cause.state != State::Varying)
    entry->second.push_back(describeUnreached(cause));
  else if (cause.inputs.empty())
    entry->second.push_back(std::get<DeadEnd>(flow.getOrigin(cause.value)));
  else
    entry->second = describeSources(cause);
  return entry->second;
}

ConstantAnalysis::ConstantAnalysis(Operation *root, Options options)
    : solver(std::make_unique<Solver>(root, options)) {}

ConstantAnalysis::~ConstantAnalysis() = default;

Constant ConstantAnalysis::lookup(Value value, Context context) {
  Node &node = solver->solve(value, context);
  return node.state == State::Constant ? node.constant : Constant();
}

ArrayRef<Report::Miss> ConstantAnalysis::explain(Value value) {
  return solver->explain(solver->solve(value, kAllRuns));
}

Context ConstantAnalysis::assume(ArrayRef<Constant> arguments) {
  solver->assumptions.emplace_back(arguments);
  return kFirstAssumed + solver->assumptions.size() - 1;
}

CallIndex &ConstantAnalysis::getCallIndex() {
  return solver->flow.getCallIndex();
}
