// RUN: %interpret %s --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s

// This pipeline bufferizes boundaries with dynamic layouts, so the first run
// returns a strided view, which has to agree with the copy of the second.

// CHECK: @f is the same
!op = !transform.any_op
#passes = "builtin.module(one-shot-bufferize{bufferize-function-boundaries},expand-strided-metadata,lower-affine,convert-to-llvm,reconcile-unrealized-casts)"
func.func @f(%x: tensor<3x4xf32>) -> tensor<2x2xf32> {
  %y = tensor.extract_slice %x[1, 1] [2, 2] [1, 2] : tensor<3x4xf32> to tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root {pipeline = #passes} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      // The function takes and returns memrefs afterwards, and makes a copy.
      %buffers = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %f {bufferize_function_boundaries = true} : (!op) -> !op
    }
    transform.yield
  }
}
