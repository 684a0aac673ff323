// RUN: %interpret %s --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s

// The product is over 65504. An infinite error has no share to report.

// CHECK: 'arith.mulf' stays f32: with it retyped, @f differs: result {{.*}} and is inf
!op = !transform.any_op
func.func @f(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %product = arith.mulf %x, %y : tensor<8xf32>
  %back = arith.divf %product, %y : tensor<8xf32>
  return %back : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %kept = transform.retype_within_tolerance %root from f32 to f16
        {rtol = 1.0e-2, inputs = ["uniform(300, 400)", "uniform(300, 400)"]} : (!op) -> !op
    transform.yield
  }
}
