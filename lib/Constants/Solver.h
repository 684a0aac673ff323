//===- Solver.h - Moving constants along the flow of values -----*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_SOLVER_H
#define SCALPEL_LIB_CONSTANTS_SOLVER_H

#include "DataWindow.h"
#include "Flow.h"

#include "scalpel/Constants/ConstantAnalysis.h"
#include "scalpel/Support/AddressMap.h"

#include "llvm/Support/Allocator.h"

namespace mlir::scalpel::constants {

using Context = ConstantAnalysis::Context;
inline constexpr Context kAllRuns = ConstantAnalysis::kAllRuns;

/// What is known of a value. It only moves from `Unreached`, through at most
/// one of the middle two, to `Varying`, so each edge is handled at most twice.
enum class State : uint8_t { Unreached, Constant, Argument, Varying };

struct Node;

struct Edge {
  enum Kind : uint8_t {
    /// `to` is, or is derived from, `from`.
    Flows,
    /// `from` is what the callee of `to` returns, in `kSymbolic`.
    Summary,
    /// `from` is an operand of the call, for the router to see.
    Routes,
    /// `from` is what the callee returns in all runs, and no value has reached
    /// either end yet.
    Awaits,
  };

  Node *from;
  Node *to;
  Operation *via;
  /// The edges made before it with the same `to`, and with the same `from`.
  Edge *olderInput, *olderUser;
  Kind kind;
  State handled = State::Unreached;

  /// `from`, without its context.
  Incoming getSource() const;
};

/// A value, or a join, in a context.
struct Node {
  Node(Incoming source, Context context)
      : value(source.value), join(source.join), context(context) {}

  /// Null unless the value is constant.
  Constant getConstant() const {
    return state == State::Constant ? constant : Constant();
  }

  /// In the order in which they were made.
  SmallVector<Edge *> getInputs() const;

  Value value;
  const Join *join;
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
  Edge *lastInput = nullptr, *lastUser = nullptr;
};

/// Grows the graph backwards from each query, and moves facts forwards along
/// it. Cycles start out unreached, so a value that a loop or a recursion only
/// hands on stays constant.
class Solver {
public:
  Solver(Flow flow, int64_t maxElements);

  Node &solve(Value value, Context context);
  ArrayRef<Report::Miss> explain(Node &node);
  Context assume(ArrayRef<Constant> arguments);

  ConstantAnalysis::Router router;

private:
  Node &getNode(Incoming source, Context context);
  void connect(Incoming source, Context context, Node &to,
               Edge::Kind kind = Edge::Flows);
  void setState(Node &node, State state);
  void setConstant(Node &node, Constant constant);
  void setVarying(Node &node, Node *cause);

  void expand(Node &node);
  void expandArgument(Node &node, unsigned position);
  void update(Edge &edge);
  void merge(Node &node, Node &input);
  void applySummary(Edge &edge);
  void settleUnreached(Edge &edge);
  void route(Node &result);
  void derive(Node &node);

  Flow flow;
  int64_t maxElements;
  std::shared_ptr<WindowPool> windows = std::make_shared<WindowPool>();
  llvm::SpecificBumpPtrAllocator<Node> nodes;
  llvm::BumpPtrAllocator edges;
  /// By value or join, and by context.
  AddressMap<Node *> nodeOf;
  /// For each context, what is assumed of the arguments.
  SmallVector<SmallVector<Constant, 0>, 0> assumptions;
  SmallVector<Node *> unexpanded;
  SmallVector<Edge *> stale;
  /// The edges of the call results that went to the call's own operand.
  SmallVector<Edge *> handedBack;
  DenseMap<Node *, SmallVector<Report::Miss, 1>> notes;
};

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_SOLVER_H
