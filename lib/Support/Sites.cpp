//===- Sites.cpp - Finding the sites in the targets -----------------------===//

#include "scalpel/Support/Sites.h"

#include "scalpel/Support/Prefetcher.h"

#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TinyPtrVector.h"

using namespace mlir;
using namespace mlir::scalpel;

void scalpel::walkTargets(ArrayRef<Operation *> targets,
                          function_ref<WalkResult(Operation *, bool)> visit) {
  enum class Role : uint8_t { Other, Target, VisitedTarget };
  OpTable<Role> roles;
  for (Operation *target : targets)
    roles[target] = Role::Target;
  Prefetcher ahead;
  for (Operation *target : targets) {
    target->walk<WalkOrder::PreOrder>([&](Operation *op) {
      ahead.reach(op);
      Role role = roles.lookup(op);
      if (role == Role::VisitedTarget)
        return WalkResult::skip();
      if (role == Role::Target)
        roles[op] = Role::VisitedTarget;
      return visit(op, role == Role::Target);
    });
  }
}

/// The sites in `targets`, except inside the ops for which `takesOver` holds.
static SmallVector<Operation *>
findSites(ArrayRef<Operation *> targets, function_ref<bool(Operation *)> isSite,
          function_ref<bool(Operation *)> takesOver) {
  SmallVector<Operation *> sites;
  walkTargets(targets, [&](Operation *op, bool isTarget) {
    if (!isSite(op))
      return op->getNumRegions() != 0 && takesOver(op) ? WalkResult::skip()
                                                       : WalkResult::advance();
    sites.push_back(op);
    return isTarget ? WalkResult::skip() : WalkResult::advance();
  });
  return sites;
}

OpList scalpel::collectSites(ArrayRef<Operation *> targets,
                             function_ref<bool(Operation *)> isSite) {
  return OpList(findSites(targets, isSite, [](Operation *) { return false; }));
}

/// Whether no value enters or leaves `op`, as with a function or a module.
static bool isSealed(Operation *op) {
  return op->getNumRegions() != 0 && op->getNumOperands() == 0 &&
         op->getNumResults() == 0 &&
         op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

/// The innermost of `op` and its ancestors that is sealed and has only sealed
/// ancestors, or null. No rewrite of values can erase such a home.
static Operation *findHome(Operation *op) {
  Operation *home = nullptr;
  for (; op; op = op->getParentOp())
    home = !isSealed(op) ? nullptr : home ? home : op;
  return home;
}

/// Rewrites the sites that `targets`, which have one `home`, stand for.
static void rewriteGroup(Operation *home, ArrayRef<Operation *> targets,
                         function_ref<bool(Operation *)> isSite,
                         function_ref<void(ArrayRef<Operation *>)> rewrite) {
  SmallVector<Operation *> sites =
      findSites(targets, isSite, [&](Operation *op) {
        if (op->getParentOp() != home || !isSealed(op))
          return false;
        rewriteGroup(op, op, isSite, rewrite);
        return true;
      });
  if (!sites.empty())
    rewrite(sites);
}

void scalpel::forEachSiteGroup(
    ArrayRef<Operation *> targets, function_ref<bool(Operation *)> isSite,
    function_ref<void(ArrayRef<Operation *>)> rewrite) {
  struct Group {
    TinyPtrVector<Operation *> targets;
    bool isWhole = false;
  };
  llvm::MapVector<Operation *, Group> groups;
  Block *block = nullptr;
  Operation *home = nullptr;
  Prefetcher ahead;
  for (Operation *target : targets) {
    ahead.reach(target);
    // Most targets share the block of the one before.
    if (!block || target->getBlock() != block || target->getNumRegions() != 0)
      home = findHome(target);
    block = home == target ? nullptr : target->getBlock();
    Group &group = groups[home];
    group.targets.push_back(target);
    group.isWhole |= home == target;
  }
  auto isInsideTarget = [&](Operation *op) {
    while (op && (op = op->getParentOp()))
      if (auto *outer = groups.find(op);
          outer != groups.end() && outer->second.isWhole)
        return true;
    return false;
  };
  for (auto &[home, group] : groups)
    if (!isInsideTarget(home))
      rewriteGroup(home, group.targets, isSite, rewrite);
}
