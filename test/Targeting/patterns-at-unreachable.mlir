// RUN: %interpret %s --remarks-filter=scalpel --verify-diagnostics | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @f
  // CHECK: %[[SUM:.*]] = arith.addi %[[SUM]], %c1_i32
  func.func @f(%x: i32) -> i32 {
    %c1 = arith.constant 1 : i32
    return %x : i32
  ^never:
    // expected-remark @below {{this op is in an unreachable block}}
    %0 = arith.addi %0, %c1 : i32
    return %0 : i32
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %changed = transform.apply_patterns_at %sum {
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    // The containers get no remark.
    %inside = transform.apply_patterns_at %root {
      transform.apply_patterns.canonicalization
    } {nested} : (!op) -> !op
    transform.yield
  }
}
