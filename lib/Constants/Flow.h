//===- Flow.h - Where a value comes from ------------------------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_FLOW_H
#define SCALPEL_LIB_CONSTANTS_FLOW_H

#include "Derive.h"

#include "scalpel/Support/CallIndex.h"
#include "scalpel/Support/Report.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

#include <variant>

namespace mlir::scalpel::constants {

/// A value that `via`, such as a call or a branch, hands on unchanged.
struct Incoming {
  Value value;
  Operation *via;
};

/// A value that is one of several others.
using Merge = SmallVector<Incoming, 2>;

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

  /// The terminators that may leave `region`, or null for a block with none.
  SmallVector<Operation *, 1> getExits(Region &region);

  static Origin traceBranches(BlockArgument argument);
  Origin traceArgument(CallableOpInterface callable, BlockArgument argument);
  Origin traceCallResult(CallOpInterface call, OpResult result);
  Origin traceRegionValue(RegionBranchOpInterface op, Value value);
  Origin traceGlobal(Value value, SymbolRefAttr name);
  void addRegionMerges(RegionBranchOpInterface op);
  SmallVector<Operation *> getIndirectCallers(CallableOpInterface callable);

  Operation *root;
  bool closedWorld;
  std::function<const CallIndex &()> getCallIndex;
  /// The exits of the regions that have several blocks.
  DenseMap<Region *, SmallVector<Operation *, 1>> exits;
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
