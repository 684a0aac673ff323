// A mask gets the range, and the op inside it neither a range nor a remark.
// RUN: %interpret %s --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

!t = tensor<8xf32>

// CHECK: vector.mask {{.*}} {in_bounds = [true]} : vector<4xf32>, tensor<8xf32> } {scalpel.range = [1.000000e+00, 5.000000e+00]}
func.func @f() -> !t {
  %ones = arith.constant dense<1.0> : !t
  %fives = arith.constant dense<5.0> : vector<4xf32>
  %c0 = arith.constant 0 : index
  %mask = vector.constant_mask [2] : vector<4xi1>
  %y = vector.mask %mask {
    vector.transfer_write %fives, %ones[%c0] {in_bounds = [true]} : vector<4xf32>, !t
  } : vector<4xi1> -> !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.calibrate_ranges %root : (!op) -> !op
    transform.yield
  }
}
