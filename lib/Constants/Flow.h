//===- Flow.h - Where a value comes from ------------------------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_FLOW_H
#define SCALPEL_LIB_CONSTANTS_FLOW_H

#include "Derive.h"

#include "scalpel/Support/CallIndex.h"
#include "scalpel/Support/Report.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

#include <array>
#include <variant>

namespace mlir::scalpel::constants {

struct Join;

/// A value that `via`, such as a call or a branch, hands on unchanged.
struct Incoming {
  Value value;
  Operation *via;
  /// If set, this stands for all the sources of that, and is the first of them.
  const Join *join = nullptr;
};

/// A value that is one of several others.
using Merge = SmallVector<Incoming, 2>;

/// Many sources that many values have in common, such as the returns of one
/// function. With an edge for each pair, the graph would be quadratic.
struct Join {
  Merge sources;
  /// The op that gives no source, which leaves the list incomplete.
  Operation *obstacle = nullptr;
};

/// A call's result, which is one of the values that its callee returns.
struct Returned {
  Merge returns;
};

/// A value about which the IR says no more.
using DeadEnd = Report::Miss;

using Origin = std::variant<Constant, Derivation, Merge, Returned, DeadEnd>;

/// Takes one step back from a value. It reads nothing outside its root, and is
/// valid until the IR changes.
class Flow {
public:
  Flow(Operation *root, bool closedWorld,
       std::function<const CallIndex &()> getCallIndex)
      : root(root), closedWorld(closedWorld),
        getCallIndex(std::move(getCallIndex)) {}

  Origin getOrigin(Value value);

private:
  template <typename... Parts>
  static DeadEnd endAt(Operation *op, Parts... parts) {
    return {op->getLoc(), Refusal(parts...)};
  }

  static DeadEnd endAtUnknownOp(Operation *op) {
    return endAt(op, "the trail ends at '", op->getName(),
                 "', which gives no known constant");
  }

  static DeadEnd endOutside(Operation *user, SymbolRefAttr name) {
    return endAt(
        user, "", name,
        " is outside the payload root; run the script on the whole module");
  }

  /// The terminators that may leave `region`, or its op for a block with none.
  /// The list lasts until the next call.
  ArrayRef<Operation *> getExits(Region &region);

  /// Adds to `merge` the value that each of `ops` hands to `position`. Returns
  /// the first op for which `getSource` gives no value of `type`, or null.
  /// `ops` must be a list that this keeps.
  Operation *addSources(Merge &merge, ArrayRef<Operation *> ops,
                        unsigned position, Type type,
                        function_ref<Value(Operation *)> getSource);

  static Origin traceBranches(BlockArgument argument);
  Origin traceArgument(CallableOpInterface callable, BlockArgument argument);
  Origin traceCallResult(CallOpInterface call, OpResult result);
  Origin traceRegionValue(RegionBranchOpInterface op, Value value);
  Origin traceGlobal(Value value, SymbolRefAttr name);
  void addRegionMerges(RegionBranchOpInterface op);
  /// Those that evidently call `callable`, and those that have its signature.
  std::array<ArrayRef<Operation *>, 2>
  getIndirectCallers(CallableOpInterface callable);

  Operation *root;
  bool closedWorld;
  std::function<const CallIndex &()> getCallIndex;
  /// The exits of the regions that have several blocks, and the last other one.
  DenseMap<Region *, SmallVector<Operation *, 1>> exits;
  SmallVector<Operation *, 1> soleExit;
  /// By list of ops, position and type.
  DenseMap<std::tuple<const void *, unsigned, Type>, std::unique_ptr<Join>>
      joins;
  /// The values of the ops in `tracedRegionOps` whose every source is known.
  DenseMap<Value, Merge> regionMerges;
  DenseSet<Operation *> tracedRegionOps;
  /// Indirect calls, and unregistered ops that take a function: by their callee
  /// where it is evident, else by signature.
  std::optional<DenseMap<const void *, SmallVector<Operation *>>>
      indirectCallers;
};

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_FLOW_H
