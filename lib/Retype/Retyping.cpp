//===- Retyping.cpp - The options, and what they mean for a type ----------===//

#include "Retyping.h"

#include "Form.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

Retyping::Retyping(const RetypeOptions &options)
    : RetypeOptions(options), isQuantizing(!from.isInteger() && to.isInteger()),
      growth(int(to.getIntOrFloatBitWidth()) -
             int(from.getIntOrFloatBitWidth())) {}

Retyping::TypeFacts Retyping::describe(Type type) const {
  TypeFacts facts = {};
  facts.type = type;
  facts.element = getElementTypeOrSelf(type);
  facts.isAffected = type == from || (isa<TensorType, VectorType>(type) &&
                                      facts.element == from);
  facts.isOpaque = isa<TensorType>(type) ? isa<VectorType>(facts.element)
                                         : isa<BaseMemRefType>(type);
  return facts;
}

Type Retyping::getChanged(Type type, Type element) const {
  TypeFacts &facts = getFacts(type);
  if (facts.changedElement != element) {
    facts.changed = withElement(type, element);
    facts.changedElement = element;
  }
  return facts.changed;
}

bool Retyping::affectsInside(Operation *op) const {
  auto affected = [&](Type type) { return affects(type); };
  return op
      ->walk([&](Block *block) {
        bool found = llvm::any_of(block->getArgumentTypes(), affected) ||
                     llvm::any_of(*block, [&](Operation &inner) {
                       return llvm::any_of(inner.getResultTypes(), affected);
                     });
        return found ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}
