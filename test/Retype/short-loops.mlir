// A loop's types agree even on the ways that its trip count rules out.
// RUN: %interpret %s | FileCheck %s

!t = tensor<8xf32>

// CHECK-LABEL: func.func @no_trip(
// CHECK: affine.for {{.*}} -> (tensor<8xf16>)
// CHECK: affine.yield {{.*}} : tensor<8xf16>
func.func @no_trip(%x: !t) -> !t {
  %y = affine.for %i = 0 to 0 iter_args(%carried = %x) -> !t {
    %next = arith.negf %carried : !t
    affine.yield %next : !t
  }
  return %y : !t
}

// CHECK-LABEL: func.func @one_trip(
// CHECK: affine.for {{.*}} -> (tensor<8xf32>)
// CHECK: affine.yield {{.*}} : tensor<8xf32>
func.func @one_trip(%x: !t) -> !t {
  %y = affine.for %i = 0 to 1 iter_args(%carried = %x) -> !t {
    %huge = arith.constant dense<1.0e30> : !t
    affine.yield %huge : !t
  }
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
