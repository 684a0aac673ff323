//===- Explain.cpp - Why a value has no constant --------------------------===//

#include "Callables.h"
#include "Solver.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

/// More notes than this would bury the error.
static constexpr size_t kMaxNotes = 16;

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
  auto sources = llvm::filter_to_vector(node.getInputs(), [](Edge *edge) {
    if (edge->kind == Edge::Awaits)
      return false;
    return edge->kind == Edge::Summary ? edge->from->state == State::Constant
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
  if (callable && !node.lastInput)
    return {callable.getLoc(),
            Refusal("", describeCallable(callable), " is never called")};
  return {node.value.getLoc(), Refusal("no code that runs gives this a value")};
}

ArrayRef<Report::Miss> Solver::explain(Node &node) {
  if (node.state == State::Constant)
    return {};
  Node &cause = node.state == State::Varying ? *node.cause : node;
  auto [entry, isNew] = notes.try_emplace(&cause);
  if (!isNew)
    return entry->second;
  if (cause.state != State::Varying)
    entry->second.push_back(describeUnreached(cause));
  else if (!cause.lastInput)
    entry->second.push_back(std::get<DeadEnd>(flow.getOrigin(cause.value)));
  else
    entry->second = describeSources(cause);
  return entry->second;
}
