//===- ConstantOps.cpp - Constant ops -------------------------------------===//

#include "OpGroups.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/ConstantOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/ConstantOps.cpp.inc"

namespace {
struct ConstantOps : transform::TransformDialectExtension<ConstantOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConstantOps)
  using Base::Base;

  void init() {
    // registerTransformOps<
    // #define GET_OP_LIST
    // #include "scalpel/TransformOps/ConstantOps.cpp.inc"
    //     >();
  }
};
} // namespace

void scalpel::registerConstantOps(DialectRegistry &registry) {
  registry.addExtensions<ConstantOps>();
}
