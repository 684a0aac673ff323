//===- ScalpelPlugin.cpp - Entry point of the mlir-opt plugin -------------===//

#include "scalpel/TransformOps/Extension.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "llvm/Config/llvm-config.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Scalpel", LLVM_VERSION_STRING,
          [](mlir::DialectRegistry *registry) {
            mlir::scalpel::registerTransformDialectExtension(*registry);
          }};
}
