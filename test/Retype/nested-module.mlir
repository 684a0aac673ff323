// An interpreter that runs on a named module cannot reach the ops around it.
// DEFINE: %{pipeline} = builtin.module( \
// DEFINE:   transform-preload-library{transform-library-paths=%S/Inputs/retype-root.mlir}, \
// DEFINE:   builtin.module(transform-interpreter{entry-point=inside}))
// RUN: not %opt %s --pass-pipeline='%{pipeline}' 2>&1 | FileCheck %s --check-prefix=NAMED
// NAMED: note: the callers of this function are out of reach: run the script on the outermost module, or use 'keep_signature'

// Nothing outside can name a private function, or one in a module without a name.
// RUN: sed 's/func.func @f/func.func private @f/' %s | %opt --pass-pipeline='%{pipeline}' | FileCheck %s
// RUN: sed 's/module @kernels/module/' %s | %opt --pass-pipeline='%{pipeline}' | FileCheck %s
// CHECK: @f(%{{.*}}: tensor<2xf16>)
module {
  module @kernels {
    func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
      return %x : tensor<2xf32>
    }
  }
}
