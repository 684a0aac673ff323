// The ops create, lower and run what they need in a host that registers only
// the func and Transform dialects, on a payload that loads no other.
// RUN: scalpel-bare-opt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @id(%arg0: tensor<4xi8>
// CHECK: linalg.generic
func.func @id(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = call @wide(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func private @wide(%arg0: tensor<4xf16>
func.func private @wide(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %id = transform.match_location %root {line = 7} : (!op) -> !op
    %wide = transform.match_location %root {line = 13} : (!op) -> !op
    transform.calibrate_ranges %id {samples = 8} : (!op) -> !op
    transform.check_equivalence %id {rtol = 0.2} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to i8 : (!op) -> !op
      transform.retype_function_tensors %wide from f32 to f16 {keep_body} : (!op) -> !op
    }
    transform.yield
  }
}
