//===- merge-slices.cpp - A rewrite of Scalpel's, called from C++ ---------===//
//
// Merges the slices of the module on standard input, with no transform script.
//
//===----------------------------------------------------------------------===//

#include "scalpel/Slices/MergeSlices.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

int main() {
  MLIRContext context;
  registerAllDialects(context);
  context.getOrLoadDialect("affine");
  context.getOrLoadDialect("arith");
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>("-", &context);
  if (!module)
    return 1;

  IRRewriter rewriter(&context);
  scalpel::Report report(&context, "merge-slices");
  scalpel::mergeConsecutiveSlices(rewriter, module->getOperation(), report);
  module->print(llvm::outs());
  return 0;
}
