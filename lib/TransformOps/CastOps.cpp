//===- CastOps.cpp - Cast ops ---------------------------------------------===//

#include "OpGroups.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/CastOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/CastOps.cpp.inc"

namespace {
struct CastOps : transform::TransformDialectExtension<CastOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CastOps)
  using Base::Base;

  void init() {
    // registerTransformOps<
    // #define GET_OP_LIST
    // #include "scalpel/TransformOps/CastOps.cpp.inc"
    //     >();
  }
};
} // namespace

void scalpel::registerCastOps(DialectRegistry &registry) {
  registry.addExtensions<CastOps>();
}
