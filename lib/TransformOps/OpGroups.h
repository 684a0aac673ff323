//===- OpGroups.h - Registration of each group of ops -----------*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_OPGROUPS_H
#define SCALPEL_LIB_TRANSFORMOPS_OPGROUPS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::scalpel {

void registerCastOps(DialectRegistry &registry);
void registerConstantOps(DialectRegistry &registry);
void registerExecutionOps(DialectRegistry &registry);
void registerPrecisionOps(DialectRegistry &registry);
void registerRetypeOps(DialectRegistry &registry);
void registerSliceOps(DialectRegistry &registry);
void registerTargetingOps(DialectRegistry &registry);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_OPGROUPS_H
