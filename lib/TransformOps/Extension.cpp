//===- Extension.cpp - Scalpel's Transform dialect extension --------------===//

#include "scalpel/TransformOps/Extension.h"

#include "OpGroups.h"

void mlir::scalpel::registerTransformDialectExtension(
    DialectRegistry &registry) {
  registerCastOps(registry);
  registerConstantOps(registry);
  registerExecutionOps(registry);
  registerPrecisionOps(registry);
  registerRetypeOps(registry);
  registerSliceOps(registry);
  registerTargetingOps(registry);
}
