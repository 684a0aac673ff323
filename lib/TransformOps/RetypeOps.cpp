//===- RetypeOps.cpp - Retype ops -----------------------------------------===//

#include "OpGroups.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/RetypeOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/RetypeOps.cpp.inc"

namespace {
struct RetypeOps : transform::TransformDialectExtension<RetypeOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RetypeOps)
  using Base::Base;

  void init() {
    // registerTransformOps<
    // #define GET_OP_LIST
    // #include "scalpel/TransformOps/RetypeOps.cpp.inc"
    //     >();
  }
};
} // namespace

void scalpel::registerRetypeOps(DialectRegistry &registry) {
  registry.addExtensions<RetypeOps>();
}
