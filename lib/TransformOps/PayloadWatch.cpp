//===- PayloadWatch.cpp - What stays true of the payload ------------------===//
//
// The interpreter announces no changes, and many ops bypass its rewriter. So
// this works out which ops of the script can have run, and what they can do.
//
//===----------------------------------------------------------------------===//

#include "PayloadWatch.h"

#include "Handles.h"

#include "scalpel/Slices/SliceMemory.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::scalpel;

/// These make all their changes under a `CallIndexKeeper`.
static constexpr StringLiteral kViewOps[] = {
    "transform.fold_cast_expand", "transform.merge_consecutive_slices",
    "transform.repair_rank_casts"};
static constexpr StringLiteral kOtherAnnouncingOps[] = {
    "transform.propagate_call_constants", "transform.retype_function_tensors"};

/// Those of `transform.structured` that copy and erase only the ops that they
/// rewrite. No effect or interface tells them from the ones that also clean up.
static constexpr StringLiteral kLocalStructuredOps[] = {
    "convert_conv2d_to_img2col",
    "convert_to_loops",
    "decompose",
    "flatten_elementwise",
    "generalize",
    "interchange",
    "lower_pack",
    "lower_unpack",
    "pack",
    "pad",
    "scalarize",
    "specialize",
    "split",
    "split_reduction",
    "tile_reduction_using_for",
    "tile_reduction_using_forall",
    "tile_using_for",
    "tile_using_forall",
    "transpose_conv2d",
    "transpose_matmul",
    "vectorize"};

namespace {
/// What running an op may do to the payload. Each includes those before it.
enum class Impact {
  /// Its meaning and structure stay.
  None,
  /// Slices and casts change, and the index hears of it.
  Views,
  /// Other ops change too, and the index hears of it.
  Announced,
  /// Structured ops are replaced without notice.
  Structured,
  Unknown,
};

class PayloadWatch : public transform::TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PayloadWatch)
  explicit PayloadWatch(transform::TransformState &state) : Extension(state) {}

  /// The watch of `state`, without what may no longer be true.
  static PayloadWatch &get(transform::TransformState &state);

  uint64_t version = 0;
  std::optional<SliceMemory> slices;
  std::optional<CallIndex> index;
  uint64_t numRequests = 0;

private:
  Impact getImpactSinceLastCall(transform::TransformState &state);
  Impact getImpact(Operation *op);
  Impact computeImpact(Operation *op);

  SmallVector<ScriptFrame> frames;
  DenseMap<Operation *, Impact> impacts;
};
} // namespace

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

static Impact getOwnImpact(Operation *op) {
  if (auto annotate = dyn_cast<transform::AnnotateOp>(op))
    return mayOverwrite(annotate) || mayNameSymbol(annotate) ? Impact::Unknown
                                                             : Impact::None;
  auto transform = dyn_cast<transform::TransformOpInterface>(op);
  if (transform && !transform::doesModifyPayload(transform))
    return Impact::None;
  StringRef name = op->getName().getStringRef();
  if (llvm::is_contained(kViewOps, name))
    return Impact::Views;
  if (llvm::is_contained(kOtherAnnouncingOps, name))
    return Impact::Announced;
  return name.consume_front("transform.structured.") &&
                 llvm::is_contained(kLocalStructuredOps, name)
             ? Impact::Structured
             : Impact::Unknown;
}

Impact PayloadWatch::computeImpact(Operation *op) {
  using namespace transform;
  Impact impact = Impact::None;
  // These only run other ops, but declare more than that.
  if (isa<CollectMatchingOp, ForeachMatchOp, ForeachOp, IncludeOp,
          NamedSequenceOp, SequenceOp>(op))
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      Operation *sequence = SymbolTable::lookupNearestSymbolFrom(op, name);
      impact =
          std::max(impact, sequence ? getImpact(sequence) : Impact::Unknown);
    });
  else
    impact = getOwnImpact(op);
  // Others, such as `transform.tune.alternatives`, declare less than they run.
  for (Region &region : op->getRegions())
    for (TransformOpInterface inner : region.getOps<TransformOpInterface>())
      impact = std::max(impact, getImpact(inner));
  return impact;
}

Impact PayloadWatch::getImpact(Operation *op) {
  // The provisional entry ends a cycle of sequences.
  auto [entry, isNew] = impacts.try_emplace(op, Impact::Unknown);
  if (!isNew)
    return entry->second;
  Impact impact = computeImpact(op);
  return impacts[op] = impact;
}

Impact PayloadWatch::getImpactSinceLastCall(transform::TransformState &state) {
  SmallVector<ScriptFrame> before =
      std::exchange(frames, markScriptFrames(state));
  // All that has run since is within the innermost region that never ended.
  size_t depth =
      llvm::count_if(frames, [](ScriptFrame frame) { return frame.wasMarked; });
  if (depth == 0)
    return Impact::Unknown;
  // An op that asks twice does so before it changes anything.
  if (depth == before.size() && depth == frames.size() &&
      before.back().op == frames.back().op)
    return Impact::None;
  Impact impact = Impact::None;
  for (Operation *op = before[depth - 1].op; op; op = op->getNextNode()) {
    impact = std::max(impact, getImpact(op));
    if (op == frames[depth - 1].op)
      return impact;
  }
  return Impact::Unknown;
}

PayloadWatch &PayloadWatch::get(transform::TransformState &state) {
  auto &watch = getOrAddExtension<PayloadWatch>(state);
  Impact impact = watch.getImpactSinceLastCall(state);
  if (impact != Impact::None)
    ++watch.version;
  if (impact > Impact::Views)
    watch.slices.reset();
  if (impact == Impact::Unknown ||
      (impact == Impact::Structured && watch.index &&
       (watch.index->hasPendingChanges() ||
        watch.index->hasMentionInStructuredOp())))
    watch.index.reset();
  return watch;
}

uint64_t scalpel::getPayloadVersion(transform::TransformState &state) {
  return PayloadWatch::get(state).version;
}

SliceMemory &scalpel::getSliceMemory(transform::TransformState &state) {
  std::optional<SliceMemory> &memory = PayloadWatch::get(state).slices;
  return memory ? *memory : memory.emplace();
}

Operation *scalpel::getRootOf(transform::TransformState &state, Operation *op) {
  for (; op && op != state.getTopLevel(); op = op->getParentOp()) {
    SmallVector<Value> handles;
    if (!op->getParentOp())
      (void)state.getHandlesForPayloadOp(op, handles,
                                         /*includeOutOfScope=*/true);
    for (Value handle : handles)
      if (isa<BlockArgument>(handle) &&
          isa<transform::AlternativesOp>(
              handle.getParentBlock()->getParentOp()))
        return op;
  }
  return state.getTopLevel();
}

CallIndex &scalpel::getCallIndex(transform::TransformState &state,
                                 Operation *root) {
  if (!root)
    root = state.getTopLevel();
  PayloadWatch &watch = PayloadWatch::get(state);
  ++watch.numRequests;
  if (!watch.index || watch.index->getRoot() != root)
    return watch.index.emplace(root, /*isCopy=*/root != state.getTopLevel());
  watch.index->update();
  return *watch.index;
}

CallIndexKeeper::CallIndexKeeper(RewriterBase &rewriter,
                                 transform::TransformState &state) {
  if (!state.getExtension<PayloadWatch>())
    return;
  PayloadWatch &watch = PayloadWatch::get(state);
  if (!watch.index)
    return;
  feed.emplace(rewriter, *watch.index);
  // The next op may erase what the index has yet to read. A script that asked
  // for it once is unlikely to ask again, and does not pay for that.
  if (watch.numRequests > 1)
    updated = &*watch.index;
}

CallIndexKeeper::~CallIndexKeeper() {
  if (updated)
    updated->update();
}
