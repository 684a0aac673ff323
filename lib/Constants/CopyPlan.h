//===- CopyPlan.h - Which copies of functions their calls need --*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_COPYPLAN_H
#define SCALPEL_LIB_CONSTANTS_COPYPLAN_H

#include "scalpel/Constants/ConstantAnalysis.h"
#include "scalpel/Support/OpTable.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

#include <deque>
#include <vector>

namespace mlir::scalpel::constants {

/// A constant for each argument, or null. Empty if all would be null.
using Key = SmallVector<Constant, 0>;

/// The key of the constants that `getConstant` gives for the positions of the
/// operands of `call`, as far as they can be put into `callee`.
Key makeKey(CallOpInterface call, FunctionOpInterface callee,
            function_ref<Constant(unsigned)> getConstant);

/// A function and the clones that descend from it, which share one limit.
struct Family {
  Operation *ancestor;
  size_t numClones = 0;
  /// The further clones that the current plan has.
  size_t numPlanned = 0;
};

/// A function that may be copied.
struct Target {
  FunctionOpInterface op;
  Family *family;
  /// The positions of the targets that are known to have the same body, if any
  /// are. Clones from an earlier application may have been rewritten since.
  SmallVector<unsigned, 2> *twins = nullptr;
  /// Whether it will get no copies, so that looking ahead through it misleads.
  bool isOpaque = false;
  /// Whether no copy can stand in for it.
  bool isUnique = false;
};

/// The functions that may be copied, in order.
struct Targets {
  SmallVector<Target, 0> list;
  OpTable<std::optional<unsigned>> positions;
};

/// Plans all copies on the unchanged IR, callers before callees, so that one
/// plan carries constants down a call chain of any depth.
class CopyPlan {
public:
  struct Function;

  /// A function as it runs for one key.
  struct Copy {
    Function *function;
    Key key;
    ConstantAnalysis::Context context;
    /// What each of the function's `calls` calls from this copy.
    SmallVector<Copy *, 1> callees = {};
    /// The op, once there is one, unless the original serves.
    FunctionOpInterface op = {};
  };

  /// A target, as a node of the call graph of the targets.
  struct Function {
    Target target = {};
    /// Its calls to targets, and what each of them calls.
    SmallVector<CallOpInterface, 1> calls;
    SmallVector<Function *, 1> callees;
    /// The calls to it from copies that are settled, as positions in `calls`.
    SmallVector<std::pair<Copy *, unsigned>, 2> callers;
    SmallVector<Copy *, 2> copies;
    /// The copy with the empty key, if it needs one.
    Copy *general = nullptr;
    /// The op as it is, keyed by all its constants, once a twin has asked.
    Copy *existing = nullptr;
    /// Whether it is in the recursive group that is being planned.
    bool isOpen = false;
    /// Whether a function of its group has too many sets of constants.
    bool isBlocked = false;
  };

  CopyPlan(const Targets &targets, ConstantAnalysis &analysis,
           uint64_t maxClones);

  /// One for each target.
  std::vector<Function> functions;
  /// Stands for all the code that is not in a target.
  Function outside;
  /// The functions that have too many sets of constants.
  SmallVector<Operation *> overLimit;

private:
  void plan();
  Function *planGroup(ArrayRef<Function *> group, bool specialize);
  Key getKey(Copy &caller, unsigned position);
  Key addAgreedConstants(FunctionOpInterface op, Key key);
  Copy *findTwin(Function &function, const Key &key);
  Copy *getCopy(Function &function, Key key);

  ConstantAnalysis &analysis;
  uint64_t maxClones;
  std::deque<Copy> copies, existingCopies;
  /// The copies of the open group.
  llvm::SmallDenseMap<std::pair<Function *, ArrayRef<Constant>>, Copy *>
      openCopies;
};

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_COPYPLAN_H
