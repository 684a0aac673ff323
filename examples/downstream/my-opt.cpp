//===- my-opt.cpp - A compiler driver whose scripts can use Scalpel -------===//

#include "scalpel/TransformOps/Extension.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::scalpel::registerTransformDialectExtension(registry);

  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  return mlir::asMainReturnCode(MlirOptMain(argc, argv, "my-opt", registry));
}
