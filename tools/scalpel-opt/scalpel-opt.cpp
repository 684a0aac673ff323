//===- scalpel-opt.cpp - mlir-opt with Scalpel's ops built in -------------===//

#include "scalpel/TransformOps/Extension.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  registerAllPasses();
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  scalpel::registerTransformDialectExtension(registry);
  return asMainReturnCode(MlirOptMain(argc, argv, "Scalpel\n", registry));
}
