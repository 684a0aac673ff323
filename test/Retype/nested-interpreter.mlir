// An interpreter that runs on one function cannot change that function's callers.
// DEFINE: %{entry} =
// DEFINE: %{run} = %opt %s --pass-pipeline='builtin.module( \
// DEFINE:   transform-preload-library{transform-library-paths=%S/Inputs/retype-root.mlir}, \
// DEFINE:   func.func(transform-interpreter{entry-point=%{entry}}))'

// REDEFINE: %{entry} = whole
// RUN: not %{run} 2>&1 | FileCheck %s --check-prefix=WHOLE
// WHOLE: note: the callers of this function are out of reach: run the script on the module, or use 'keep_signature'

// REDEFINE: %{entry} = body
// RUN: %{run} | FileCheck %s
// CHECK: arith.negf {{.*}} : tensor<2xf16>
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.negf %x : tensor<2xf32>
  return %y : tensor<2xf32>
}
