//===- BareOpt.cpp - A host that brings as little as it can ---------------===//
//
// In mlir-opt, upstream's extensions load nearly every dialect along with the
// Transform dialect, which hides one that an op forgets to declare.
//
//===----------------------------------------------------------------------===//

#include "scalpel/TransformOps/Extension.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  transform::registerTransformPasses();
  DialectRegistry registry;
  registry.insert<func::FuncDialect, transform::TransformDialect>();
  scalpel::registerTransformDialectExtension(registry);
  return asMainReturnCode(MlirOptMain(argc, argv, "", registry));
}
