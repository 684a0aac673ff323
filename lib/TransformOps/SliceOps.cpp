//===- SliceOps.cpp - Slice ops -------------------------------------------===//

#include "OpGroups.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/SliceOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/SliceOps.cpp.inc"

namespace {
struct SliceOps : transform::TransformDialectExtension<SliceOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SliceOps)
  using Base::Base;

  void init() {
    // registerTransformOps<
    // #define GET_OP_LIST
    // #include "scalpel/TransformOps/SliceOps.cpp.inc"
    //     >();
  }
};
} // namespace

void scalpel::registerSliceOps(DialectRegistry &registry) {
  registry.addExtensions<SliceOps>();
}
