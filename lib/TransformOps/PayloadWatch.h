//===- PayloadWatch.h - Whether the payload may have changed ----*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H
#define SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H

#include "Handles.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::scalpel {

/// Tells when an analysis of the payload can be kept. The interpreter announces
/// no changes, and many ops bypass its rewriter, so this works out which ops of
/// the script can have run, and asks for their effects. A state can have one.
class PayloadWatch {
public:
  /// Whether the payload may have changed since the last call.
  bool mayHaveChanged(transform::TransformState &state) {
    SmallVector<ScriptFrame> before =
        std::exchange(frames, markScriptFrames(state));
    // All that has run since is within the innermost region that never ended.
    size_t depth = llvm::count_if(
        frames, [](ScriptFrame frame) { return frame.wasMarked; });
    if (depth == 0)
      return true;
    for (Operation *op = before[depth - 1].op; op && isQuiet(op);
         op = op->getNextNode())
      if (op == frames[depth - 1].op)
        return false;
    return true;
  }

private:
  /// Whether running `op` leaves the payload's meaning and structure alone.
  bool isQuiet(Operation *op) {
    // The provisional entry ends a cycle of sequences.
    auto [entry, isNew] = quiet.try_emplace(op, false);
    if (!isNew)
      return entry->second;
    bool result = computeIsQuiet(op);
    return quiet[op] = result;
  }

  /// Whether the annotation has the name of some op's own attribute.
  static bool mayOverwrite(transform::AnnotateOp op) {
    return llvm::any_of(op.getContext()->getRegisteredOperations(),
                        [&](RegisteredOperationName name) {
                          return llvm::is_contained(name.getAttributeNames(),
                                                    op.getNameAttr());
                        });
  }

  /// Whether the annotation may take a function's address. Its parameter can
  /// come from any sequence of the script.
  static bool mayNameSymbol(transform::AnnotateOp op) {
    Operation *script = SymbolTable::getNearestSymbolTable(op);
    auto findSymbol = [](transform::ParamConstantOp constant) {
      return constant.getValue().walk(
          [](SymbolRefAttr) { return WalkResult::interrupt(); });
    };
    return op.getParam() &&
           (!script || script->walk(findSymbol).wasInterrupted());
  }

  bool computeIsQuiet(Operation *op) {
    using namespace transform;
    if (auto annotate = dyn_cast<AnnotateOp>(op))
      return !mayOverwrite(annotate) && !mayNameSymbol(annotate);
    // These only run other ops, but declare more than that.
    bool onlyRunsOthers = isa<CollectMatchingOp, ForeachMatchOp, ForeachOp,
                              IncludeOp, NamedSequenceOp, SequenceOp>(op);
    auto transform = dyn_cast<TransformOpInterface>(op);
    if (!onlyRunsOthers && (!transform || doesModifyPayload(transform)))
      return false;

    // Others, such as `transform.tune.alternatives`, declare less than they
    // run.
    bool result = true;
    if (onlyRunsOthers)
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        Operation *sequence = SymbolTable::lookupNearestSymbolFrom(op, name);
        result &= sequence && isQuiet(sequence);
      });
    for (Region &region : op->getRegions())
      for (TransformOpInterface inner : region.getOps<TransformOpInterface>())
        result &= isQuiet(inner);
    return result;
  }

  SmallVector<ScriptFrame> frames;
  DenseMap<Operation *, bool> quiet;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_PAYLOADWATCH_H
