//===- Checkpoint.cpp - Putting IR back as it was -------------------------===//

#include "scalpel/Execution/Checkpoint.h"

#include "mlir/IR/SymbolTable.h"

#include <tuple>

using namespace mlir;
using namespace mlir::scalpel;

namespace {
/// Tells the ops of a module apart: by kind, by name, and then by order.
class Keys {
public:
  using Key = std::tuple<OperationName, Attribute, unsigned>;

  Key next(Operation *op) {
    Attribute name = op->getAttr(SymbolTable::getSymbolAttrName());
    return {op->getName(), name, counts[{op->getName(), name}]++};
  }

private:
  DenseMap<std::pair<OperationName, Attribute>, unsigned> counts;
};

struct Restorer {
  void restore(Operation *live, Operation *saved);
  void restoreModule(ModuleOp live, ModuleOp saved);

  function_ref<bool(Operation *)> isPinned;
  ModuleOp discarded;
};
} // namespace

/// Whether `op` shares no value with its neighbours.
static bool standsAlone(Operation *op) {
  return op->getNumOperands() == 0 && op->getNumResults() == 0 &&
         (op->getNumRegions() == 0 ||
          op->hasTrait<OpTrait::IsIsolatedFromAbove>());
}

/// Whether the two are the same, to the order of commutative operands, which
/// OperationEquivalence overlooks by default.
static bool isUnchanged(Operation *live, Operation *saved) {
  DenseMap<Value, Value> twins;
  // A use can come before its definition, so either may be the first to pair.
  bool isConsistent = true;
  auto pair = [&](Value first, Value second) {
    isConsistent &= twins.try_emplace(first, second).first->second == second;
    return success(isConsistent);
  };
  auto mark = [&](Value first, Value second) { (void)pair(first, second); };
  return OperationEquivalence::isEquivalentTo(live, saved, pair, mark) &&
         isConsistent;
}

void Restorer::restoreModule(ModuleOp live, ModuleOp saved) {
  Block *body = live.getBody();
  DenseMap<Keys::Key, Operation *> survivors;
  SmallVector<Operation *> current =
      llvm::to_vector(llvm::make_pointer_range(*body));
  Keys liveKeys, savedKeys;
  for (Operation *op : current)
    if (isPinned(op) || standsAlone(op))
      survivors[liveKeys.next(op)] = op;

  DenseSet<Operation *> kept;
  for (Operation &old : llvm::make_early_inc_range(*saved.getBody())) {
    Operation *survivor = isPinned(&old) || standsAlone(&old)
                              ? survivors.lookup(savedKeys.next(&old))
                              : nullptr;
    if (survivor && !isPinned(survivor))
      restore(survivor, &old);
    kept.insert(survivor);
    (survivor ? survivor : &old)->moveBefore(body, body->end());
  }
  for (Operation *op : current)
    if (!kept.contains(op) && !isPinned(op))
      op->moveBefore(discarded.getBody(), discarded.getBody()->end());
}

void Restorer::restore(Operation *live, Operation *saved) {
  if (auto module = dyn_cast<ModuleOp>(live)) {
    restoreModule(module, cast<ModuleOp>(saved));
  } else if (!isUnchanged(live, saved)) {
    Operation *shell = live->cloneWithoutRegions();
    discarded.push_back(shell);
    for (auto [out, current, old] : llvm::zip_equal(
             shell->getRegions(), live->getRegions(), saved->getRegions())) {
      out.takeBody(current);
      current.takeBody(old);
    }
  }
  if (live->getPropertiesStorage())
    live->copyProperties(saved->getPropertiesStorage());
  live->setDiscardableAttrs(saved->getRawDictionaryAttrs());
  live->setLoc(saved->getLoc());
}

OwningOpRef<ModuleOp>
Checkpoint::restore(function_ref<bool(Operation *)> isPinned) && {
  OwningOpRef<ModuleOp> discarded = ModuleOp::create(root->getLoc());
  Restorer{isPinned, *discarded}.restore(root, *saved);
  return discarded;
}
