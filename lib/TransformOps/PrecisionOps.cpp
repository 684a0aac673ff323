//===- PrecisionOps.cpp - Precision ops -----------------------------------===//

#include "OpGroups.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/PrecisionOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/PrecisionOps.cpp.inc"

namespace {
struct PrecisionOps : transform::TransformDialectExtension<PrecisionOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrecisionOps)
  using Base::Base;

  void init() {
    // registerTransformOps<
    // #define GET_OP_LIST
    // #include "scalpel/TransformOps/PrecisionOps.cpp.inc"
    //     >();
  }
};
} // namespace

void scalpel::registerPrecisionOps(DialectRegistry &registry) {
  registry.addExtensions<PrecisionOps>();
}
