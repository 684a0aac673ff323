//===- ExecutionOps.cpp - Execution ops -----------------------------------===//

#include "OpGroups.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/ExecutionOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/ExecutionOps.cpp.inc"

namespace {
struct ExecutionOps : transform::TransformDialectExtension<ExecutionOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExecutionOps)
  using Base::Base;

  void init() {
    // registerTransformOps<
    // #define GET_OP_LIST
    // #include "scalpel/TransformOps/ExecutionOps.cpp.inc"
    //     >();
  }
};
} // namespace

void scalpel::registerExecutionOps(DialectRegistry &registry) {
  registry.addExtensions<ExecutionOps>();
}
