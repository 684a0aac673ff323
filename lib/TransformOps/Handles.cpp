//===- Handles.cpp - Keeping a script's handles true ----------------------===//
//
// TransformState's public interface changes one op of a handle at a time, with
// a scan of that handle for each, which is quadratic for a handle to every
// site. It also cannot invalidate a handle that is not consumed, or tell where
// the script is. So this file, and no other, is compiled with
// -fno-access-control and edits the state's tables. The build accepts MLIR 22
// alone, and the compiler checks each member.
//
//===----------------------------------------------------------------------===//

#include "Handles.h"

#include "Graveyard.h"

#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Interfaces/CastInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;
using transform::TransformState;

/// Offers `take` the elements, nearest to `cursor` first, until it has taken
/// `count` of them. Leaves `cursor` at the last of those.
template <typename Element, typename Take>
static void searchOutwards(MutableArrayRef<Element> elements, size_t count,
                           size_t &cursor, Take take) {
  size_t start = cursor, size = elements.size();
  for (size_t step = 1; step <= size && count != 0; ++step) {
    size_t place = (start + (step % 2 ? size - step / 2 : step / 2)) % size;
    if (take(elements[place])) {
      cursor = place;
      --count;
    }
  }
}

namespace {
/// Where in each handle the last change was. A loop over a handle makes its
/// next change nearby.
struct Cursors : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Cursors)
  explicit Cursors(TransformState &state) : Extension(state) {}

  DenseMap<Value, size_t> places;
};

/// The changes to one kind of payload entity, ops or values, that handles have
/// yet to see.
template <typename Entity>
class PendingChanges {
public:
  /// `isNeeded` says whether any handle holds such an entity.
  explicit PendingChanges(bool isNeeded = true) : isNeeded(isNeeded) {}

  /// `entity` becomes `replacement`, or nothing if that is null.
  void record(Entity entity, Entity replacement) {
    if (isNeeded)
      log.emplace_back(entity, replacement);
  }

  /// Updates the tables of one scope, with at most one pass over each changed
  /// handle. Calls `onHole` for each handle that is left with null entries.
  template <typename Direct, typename Reverse>
  void applyTo(TransformState &state, Direct &direct, Reverse &reverse,
               function_ref<void(Value)> onHole) const {
    if (reverse.empty())
      return;
    // `reverse` lists a handle once for each time that it holds the entity.
    llvm::SmallDenseMap<Value, size_t> numChanges;
    Fates fates = findFates([&](Entity entity) {
      auto found = reverse.find(entity);
      if (found == reverse.end())
        return false;
      for (Value handle : found->second)
        ++numChanges[handle];
      reverse.erase(found);
      return true;
    });
    for (auto [handle, count] : numChanges) {
      auto held = direct.find(handle);
      if (held == direct.end())
        continue;
      bool hasHole = false;
      searchOutwards(MutableArrayRef<Entity>(held->second), count,
                     getOrAddExtension<Cursors>(state).places[handle],
                     [&](Entity &entity) {
                       auto fate = fates.find(entity);
                       if (fate == fates.end())
                         return false;
                       entity = fate->second;
                       // No op can consume a handle that holds an op twice.
                       if (std::is_same_v<Entity, Operation *> && entity &&
                           llvm::is_contained(reverse[entity], handle))
                         entity = nullptr;
                       if (entity)
                         reverse[entity].push_back(handle);
                       hasHole |= !entity;
                       return true;
                     });
      if (hasHole)
        onHole(handle);
    }
  }

private:
  using Fates = DenseMap<Entity, Entity>;

  /// What has become of each changed entity that `release` accepts. A new
  /// entity can get the address of an erased one, so `release` has to accept an
  /// address only once.
  Fates findFates(function_ref<bool(Entity)> release) const {
    Fates fates;
    DenseMap<Entity, SmallVector<Entity, 1>> standsFor;
    for (auto [entity, replacement] : log) {
      SmallVector<Entity, 1> originals;
      if (auto found = standsFor.find(entity); found != standsFor.end()) {
        originals = std::move(found->second);
        standsFor.erase(found);
      }
      if (release(entity))
        originals.push_back(entity);
      for (Entity original : originals)
        fates[original] = replacement;
      if (replacement && !originals.empty())
        llvm::append_range(standsFor[replacement], originals);
    }
    return fates;
  }

  bool isNeeded;
  SmallVector<std::pair<Entity, Entity>> log;
};
} // namespace

/// What `op` only gives another type or shape, or null.
static Value getAdapted(Operation *op) {
  SmallVector<Value> sources;
  if (auto adapter = dyn_cast<transform::FindPayloadReplacementOpInterface>(op))
    sources = adapter.getNextOperands();
  else if (isa<CastOpInterface>(op))
    sources = op->getOperands();
  return sources.size() == 1 ? sources.front() : nullptr;
}

/// The op named like `op` that defines all of `values`, looking through a cast
/// or a reshape.
static Operation *findSuccessor(Operation *op, ValueRange values) {
  Operation *successor = nullptr;
  for (Value value : values) {
    Operation *producer = value ? value.getDefiningOp() : nullptr;
    if (producer && producer->getName() != op->getName())
      if (Value source = getAdapted(producer))
        producer = source.getDefiningOp();
    if (!producer || producer->getName() != op->getName() ||
        (successor && successor != producer))
      return nullptr;
    successor = producer;
  }
  return successor;
}

/// Whether an op of the script consumes `handle`. The interpreter's check of
/// such a handle is the one reader that does not skip holes.
static bool isConsumed(Value handle) {
  return llvm::any_of(handle.getUsers(), [&](Operation *user) {
    auto transform = dyn_cast<transform::TransformOpInterface>(user);
    return transform && transform::isHandleConsumed(handle, transform);
  });
}

class HandleKeepingRewriter::Tracker : public RewriterBase::Listener {
public:
  Tracker(TransformState &state, bool isInLoop)
      : state(state), isInLoop(isInLoop),
        values(llvm::any_of(state.mappings, [](auto &scope) {
          return !scope.second->reverseValues.empty();
        })) {}

  ~Tracker() override {
    for (auto &scope : llvm::make_second_range(state.mappings)) {
      // An enclosing op may be iterating over the handle, so the interpreter
      // closes the holes when that is safe. It takes a pass over the handle,
      // which is too much for each turn of a loop.
      ops.applyTo(state, scope->direct, scope->reverse, [&](Value handle) {
        if (!isInLoop || isConsumed(handle))
          state.opHandlesToCompact.insert(handle);
      });
      values.applyTo(
          state, scope->values, scope->reverseValues,
          [&](Value handle) { llvm::erase(scope->values[handle], Value()); });
    }
  }

  void notifyOperationReplaced(Operation *op, Operation *newOp) override {
    replace(op, newOp->getResults(),
            newOp->getName() == op->getName()
                ? newOp
                : findSuccessor(op, newOp->getResults()));
  }

  void notifyOperationReplaced(Operation *op, ValueRange newValues) override {
    replace(op, newValues, findSuccessor(op, newValues));
  }

  void notifyOperationErased(Operation *op) override {
    ops.record(op, nullptr);
    for (Value result : op->getResults())
      values.record(result, Value());
  }

  void notifyBlockErased(Block *block) override {
    for (Value argument : block->getArguments())
      values.record(argument, Value());
  }

  void notifyArgumentErased(BlockArgument argument, Value replacement) {
    values.record(argument, replacement);
  }

private:
  void replace(Operation *op, ValueRange newValues, Operation *successor) {
    if (successor && successor != op)
      ops.record(op, successor);
    for (auto [result, newValue] : llvm::zip(op->getResults(), newValues))
      if (result != newValue)
        values.record(result, newValue);
  }

  TransformState &state;
  bool isInLoop;
  PendingChanges<Operation *> ops;
  PendingChanges<Value> values;
};

HandleKeepingRewriter::HandleKeepingRewriter(MLIRContext *context,
                                             TransformState &state)
    : PatternRewriter(context), graveyard(Graveyard::getIfNeeded(state)),
      tracker(std::make_unique<Tracker>(state, isInLoop())) {
  setListener(tracker.get());
}

HandleKeepingRewriter::~HandleKeepingRewriter() = default;

void HandleKeepingRewriter::eraseOp(Operation *op) {
  if (graveyard)
    graveyard->bury(*this, op);
  else
    PatternRewriter::eraseOp(op);
}

void HandleKeepingRewriter::notifyArgumentErased(BlockArgument argument,
                                                 Value replacement) {
  tracker->notifyArgumentErased(argument, replacement);
}

void scalpel::setResultOps(transform::TransformResults &results,
                           Operation *transformOp, ArrayRef<Operation *> ops) {
  OpResult result = transformOp->getOpResult(0);
  // Any other type is a check of the ops.
  if (result.use_empty() && isa<transform::AnyOpType>(result.getType()))
    ops = {};
  results.set(result, ops);
}

static void invalidateHandle(TransformState &state, Value handle,
                             Location culprit, StringRef reason) {
  if (state.invalidatedHandles.contains(handle))
    return;
  state.invalidatedHandles[handle] = [culprit,
                                      text = reason.str()](Location use) {
    InFlightDiagnostic error =
        emitError(use, "op uses a handle that is no longer valid");
    error.attachNote(culprit) << text;
  };
}

HandleSizes scalpel::getHandleSizes(TransformState &state) {
  HandleSizes sizes;
  for (auto &scope : llvm::make_second_range(state.mappings)) {
    for (auto &[handle, ops] : scope->direct)
      sizes[handle] = ops.size() - llvm::count(ops, nullptr);
    for (auto &[handle, values] : scope->values)
      sizes[handle] = values.size();
  }
  return sizes;
}

void scalpel::invalidateShrunkHandles(TransformState &state,
                                      const HandleSizes &sizes,
                                      Location culprit, StringRef reason) {
  for (auto [handle, size] : getHandleSizes(state))
    if (size < sizes.lookup(handle))
      invalidateHandle(state, handle, culprit, reason);
}

void scalpel::invalidateHandlesInside(TransformState &state, Operation *root,
                                      Location culprit, StringRef reason) {
  auto invalidate = [&](ArrayRef<Value> handles) {
    for (Value handle : handles)
      invalidateHandle(state, handle, culprit, reason);
  };
  HandleKeepingRewriter rewriter(root->getContext(), state);
  auto *tracker = cast<RewriterBase::Listener>(rewriter.getListener());
  // The tables can hold ops that no longer exist, so the walk is over the IR.
  root->walk([&](Block *block) {
    for (auto &scope : llvm::make_second_range(state.mappings)) {
      for (Value argument : block->getArguments())
        invalidate(scope->reverseValues.lookup(argument));
      for (Operation &op : *block) {
        invalidate(scope->reverse.lookup(&op));
        for (Value result : op.getResults())
          invalidate(scope->reverseValues.lookup(result));
      }
    }
    for (Operation &op : *block)
      tracker->notifyOperationErased(&op);
    tracker->notifyBlockErased(block);
  });
}

SmallVector<ScriptFrame> scalpel::markScriptFrames(TransformState &state) {
  // The mark is a parameter of the null handle, which nothing else reads, and
  // which goes when the region ends.
  return llvm::map_to_vector(state.regionStack, [&](auto *scope) {
    bool isNew =
        state.mappings[scope->region]->params.try_emplace(Value()).second;
    return ScriptFrame{scope->currentTransform, !isNew};
  });
}

SmallVector<Operation *> scalpel::getRunningOps(TransformState &state) {
  return llvm::map_to_vector(state.regionStack, [](auto *scope) -> Operation * {
    return scope->currentTransform;
  });
}

void scalpel::unlinkForWalk(Operation *op) {
  auto *next = op->getNext();
  op->remove();
  op->setNext(next);
}
