//===- Retyping.cpp - The options, and what they mean for a type ----------===//

#include "Retyping.h"

#include "Form.h"

#include "mlir/IR/TensorEncoding.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

Retyping::Retyping(const RetypeOptions &options)
    : RetypeOptions(options), isQuantizing(!from.isInteger() && to.isInteger()),
      growth(int(to.getIntOrFloatBitWidth()) -
             int(from.getIntOrFloatBitWidth())) {}

/// Whether the encoding of `type`, if it has one, rules out `element`.
static bool encodingRejects(Type type, Type element) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  auto encoding = dyn_cast_if_present<VerifiableTensorEncoding>(
      tensor ? tensor.getEncoding() : nullptr);
  auto emitNothing = [&] {
    InFlightDiagnostic error = emitError(UnknownLoc::get(type.getContext()));
    error.abandon();
    return error;
  };
  return encoding && failed(encoding.verifyEncoding(tensor.getShape(), element,
                                                    emitNothing));
}

Retyping::TypeFacts Retyping::describe(Type type) const {
  TypeFacts facts = {};
  facts.type = type;
  facts.element = getElementTypeOrSelf(type);
  facts.isAffected = type == from || (isa<TensorType, VectorType>(type) &&
                                      facts.element == from);
  facts.isOpaque = isa<TensorType>(type) ? isa<VectorType>(facts.element)
                                         : isa<BaseMemRefType>(type);
  if (facts.isAffected && encodingRejects(type, to)) {
    facts.isAffected = false;
    facts.isOpaque = true;
  }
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
