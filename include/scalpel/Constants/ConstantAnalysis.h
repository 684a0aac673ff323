//===- ConstantAnalysis.h - Constants across calls --------------*- C++ -*-===//

#ifndef SCALPEL_CONSTANTS_CONSTANTANALYSIS_H
#define SCALPEL_CONSTANTS_CONSTANTANALYSIS_H

#include "scalpel/Constants/Constant.h"
#include "scalpel/Support/CallIndex.h"
#include "scalpel/Support/Report.h"

#include <functional>
#include <limits>
#include <memory>

namespace mlir::scalpel {
namespace constants {
class Solver;
} // namespace constants

/// Finds the constant that a value always has, across calls, branches and
/// regions. It works on demand and keeps its findings, so any number of queries
/// together cost time linear in what they depend on. It changes no IR, reads
/// none outside its root, and is valid until the IR changes.
class ConstantAnalysis {
public:
  struct Options {
    /// Take it that every caller is inside the root.
    bool closedWorld = false;
    /// The most elements that one slice or cast may compute.
    int64_t maxElements = std::numeric_limits<int64_t>::max();
    /// Gives an index of the root, to save the analysis from building one.
    std::function<CallIndex &()> getCallIndex = nullptr;
  };

  /// Some of the runs of a function. The default is all of them.
  using Context = unsigned;
  static constexpr Context kAllRuns = 0;

  ConstantAnalysis(Operation *root, Options options);
  ~ConstantAnalysis();

  /// The constant that `value` always has in `context`, or a null one.
  Constant lookup(Value value, Context context = kAllRuns);

  /// Why `value` has no constant: a note at each source that disagrees, up to a
  /// screenful, or at the op where the trail ends. Valid until the next call.
  ArrayRef<Report::Miss> explain(Value value);

  /// The runs of a function whose arguments are `arguments`, where not null.
  Context assume(ArrayRef<Constant> arguments);

  /// Chooses the runs of a callee in which to read the results of one call,
  /// given the constants of its operands, or null where they have none. It may
  /// call `assume`. Without one, all calls share what holds in all runs.
  using Router = std::function<Context(CallOpInterface, ArrayRef<Constant>)>;
  /// Call it before the first query.
  void setRouter(Router router);

  /// Built on first use, since many values are settled within a function.
  CallIndex &getCallIndex();

private:
  Operation *root;
  std::function<CallIndex &()> borrowIndex;
  std::optional<CallIndex> ownIndex;
  CallIndex *index = nullptr;
  std::unique_ptr<constants::Solver> solver;
};

} // namespace mlir::scalpel

#endif // SCALPEL_CONSTANTS_CONSTANTANALYSIS_H
