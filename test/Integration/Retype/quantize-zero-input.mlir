// RUN: %interpret %s --test-transform-dialect-erase-schedule | %execute | FileCheck %s

!t = tensor<1x2xf32>

// The scale 1 of an input that is always zero does not round the sum's start.
func.func @f(%start: !t {scalpel.range = [-0.8, 0.79375]},
             %zeros: tensor<1x1xf32> {scalpel.range = [0, 0]},
             %w: !t {scalpel.range = [-100, 100]}) -> !t {
  %y = linalg.matmul {scalpel.range = [-0.8, 0.79375]}
      ins(%zeros, %w : tensor<1x1xf32>, !t) outs(%start : !t) -> !t
  return %y : !t
}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %start = arith.constant dense<[[0.125, -0.25]]> : !t
  %zeros = arith.constant dense<0.0> : tensor<1x1xf32>
  %w = arith.constant dense<100.0> : !t
  %y = call @f(%start, %zeros, %w) : (!t, tensor<1x1xf32>, !t) -> !t
  %unranked = tensor.cast %y : !t to tensor<*xf32>
  // CHECK: [0.125, -0.25]
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to i8 : (!op) -> !op
    transform.yield
  }
}
