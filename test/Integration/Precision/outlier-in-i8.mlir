// RUN: %interpret %s | FileCheck %s --implicit-check-not=scalpel.kept

// The second of three layers reads one channel that is 500 times the other, with
// weights to match. One i8 grid for its input would wipe out the small channel.

// CHECK: func @f(%arg0: tensor<4x2xi8>
// CHECK: matmul {{.*}} -> tensor<4x2xi32>
// CHECK: linalg.matmul {planted, scalpel.kept{{.*}} -> tensor<4x2xf32>
// CHECK: matmul {{.*}} -> tensor<4x2xi32>
!op = !transform.any_op
func.func @f(%x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %zero = arith.constant dense<0.0> : tensor<4x2xf32>
  %w = arith.constant dense<[[0.5, -0.75], [1.0, 0.25]]> : tensor<2x2xf32>
  %undo = arith.constant dense<[[0.002, 0.001], [-0.5, 1.0]]> : tensor<2x2xf32>
  %gain = arith.constant dense<[[500.0, 1.0], [500.0, 1.0], [500.0, 1.0], [500.0, 1.0]]> : tensor<4x2xf32>
  %a = linalg.matmul ins(%x, %w : tensor<4x2xf32>, tensor<2x2xf32>) outs(%zero : tensor<4x2xf32>) -> tensor<4x2xf32>
  %up = arith.mulf %a, %gain : tensor<4x2xf32>
  %down = linalg.matmul {planted} ins(%up, %undo : tensor<4x2xf32>, tensor<2x2xf32>) outs(%zero : tensor<4x2xf32>) -> tensor<4x2xf32>
  %b = linalg.matmul ins(%down, %w : tensor<4x2xf32>, tensor<2x2xf32>) outs(%zero : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %b : tensor<4x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root {rtol = 5.0e-2, seed = 2} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %calibrated = transform.calibrate_ranges %f : (!op) -> !op
      %kept = transform.retype_within_tolerance %calibrated from f32 to i8 {rtol = 5.0e-2} : (!op) -> !op
    }
    transform.yield
  }
}
