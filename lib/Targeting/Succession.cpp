//===- Succession.cpp - Handing on a root's attributes --------------------===//

#include "Succession.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/Interfaces/CastInterfaces.h"

#include <functional>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::targeting;

/// A dialect's attribute, by its name or its value, may be invalid or false on
/// another op, and a name that starts with `__` is a marker by which patterns
/// talk to one another.
static bool belongsToUser(NamedAttribute attribute) {
  auto findForeign = [](Attribute part) {
    return isa<BuiltinDialect>(part.getDialect()) ? WalkResult::advance()
                                                  : WalkResult::interrupt();
  };
  return !attribute.getNameDialect() &&
         !attribute.getName().strref().starts_with("__") &&
         !attribute.getValue().walk(findForeign).wasInterrupted();
}

void Succession::begin(Operation *op) {
  attributes.clear();
  if (!op->getRawDictionaryAttrs().empty())
    llvm::append_range(attributes, op->getDiscardableAttrs());
  root = op;
  name = op->getName();
  hadResults = op->getNumResults() != 0;
  replacement = nullptr;
  namesakes.clear();
  innerLocations.clear();
}

void Succession::noteCreated(Operation *op) {
  if (op->getName() == *name &&
      (namesakes.empty() || !namesakes.back()->isAncestor(op)))
    namesakes.push_back(op);
  if (!attributes.empty())
    created.insert(op);
}

void Succession::noteReplaced(Operation *op, ValueRange values) {
  if (op != root)
    return;
  for (Value value : values) {
    replacement = value ? value.getDefiningOp() : nullptr;
    if (!created.contains(replacement))
      continue;
    // A cast back to the old type only adapts the real replacement.
    if (isa<CastOpInterface>(replacement) && replacement->getNumOperands() == 1)
      if (Operation *source = replacement->getOperand(0).getDefiningOp();
          created.contains(source))
        replacement = source;
    return;
  }
}

Operation *Succession::noteErased(Operation *op) {
  created.remove(op);
  if (op->getName() == *name)
    llvm::erase(namesakes, op);
  if (op == replacement)
    replacement = nullptr;
  if (root && root->isProperAncestor(op) && op->getLoc() != root->getLoc())
    innerLocations.insert(op->getLoc());
  if (op != root)
    return nullptr;
  root = nullptr;
  return hadResults ? nullptr : findNamesake();
}

bool Succession::isCopyOfInner(Operation *op) const {
  return innerLocations.contains(op->getLoc());
}

Operation *Succession::findNamesake() const {
  for (Operation *op : llvm::reverse(namesakes))
    if (!isCopyOfInner(op))
      return op;
  return nullptr;
}

Operation *Succession::findHeir(ArrayRef<Operation *> candidates) const {
  if (Operation *namesake = findNamesake())
    return namesake;
  for (Operation *op : llvm::reverse(candidates))
    if (hadResults ? op == replacement
                   : op->getNumResults() == 0 && !isCopyOfInner(op) &&
                         !op->hasTrait<OpTrait::IsTerminator>())
      return op;
  return nullptr;
}

void Succession::finish(RewriterBase &rewriter) {
  if (attributes.empty())
    return;
  SmallVector<Operation *> candidates = created.takeAll();
  Operation *heir = root ? nullptr : findHeir(candidates);
  if (!heir)
    return;
  llvm::erase_if(attributes, std::not_fn(belongsToUser));
  if (attributes.empty())
    return;
  rewriter.modifyOpInPlace(heir, [&] {
    for (NamedAttribute attribute : attributes)
      // One that is named like an inherent attribute would be parsed as that.
      if (!heir->hasAttr(attribute.getName()) &&
          !llvm::is_contained(heir->getName().getAttributeNames(),
                              attribute.getName()))
        heir->setDiscardableAttr(attribute.getName(), attribute.getValue());
  });
}
