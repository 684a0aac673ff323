//===- OpGroups.h - What each group of ops needs ----------------*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_OPGROUPS_H
#define SCALPEL_LIB_TRANSFORMOPS_OPGROUPS_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::scalpel {

/// Rejects an attribute that has no dialect prefix and is none of the op's own.
/// A misspelled option would otherwise be ignored.
template <typename ConcreteOp>
struct RejectsUnknownOptions
    : OpTrait::TraitBase<ConcreteOp, RejectsUnknownOptions> {
  static LogicalResult verifyTrait(Operation *op) {
    for (NamedAttribute attribute : op->getDiscardableAttrs())
      if (StringRef name = attribute.getName(); !name.contains('.'))
        return op->emitOpError("has no option '") << name << "'";
    return success();
  }
};

void registerCastOps(DialectRegistry &registry);
void registerConstantOps(DialectRegistry &registry);
void registerExecutionOps(DialectRegistry &registry);
void registerPrecisionOps(DialectRegistry &registry);
void registerRetypeOps(DialectRegistry &registry);
void registerSliceOps(DialectRegistry &registry);
void registerTargetingOps(DialectRegistry &registry);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_OPGROUPS_H
