//===- TargetingOps.cpp - Targeting ops -----------------------------------===//

#include "OpGroups.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/TargetingOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/TargetingOps.cpp.inc"

namespace {
struct TargetingOps : transform::TransformDialectExtension<TargetingOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TargetingOps)
  using Base::Base;

  void init() {
    // registerTransformOps<
    // #define GET_OP_LIST
    // #include "scalpel/TransformOps/TargetingOps.cpp.inc"
    //     >();
  }
};
} // namespace

void scalpel::registerTargetingOps(DialectRegistry &registry) {
  registry.addExtensions<TargetingOps>();
}
