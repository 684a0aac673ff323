// RUN: %interpret %s | FileCheck %s

// The pattern turns a broadcast to the same type into a splat of one element.
// It makes such a broadcast itself, and counts on a folder to remove it.

// CHECK-LABEL: func.func @rows
// CHECK-COUNT-2: vector.insert %arg0
func.func @rows(%row: vector<4xf32>) -> vector<2x4xf32> {
  %y = vector.broadcast %row : vector<4xf32> to vector<2x4xf32>
  return %y : vector<2x4xf32>
}

// No pattern is for the sum, so it stays.
// CHECK-LABEL: func.func @same
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.addi %arg0
// CHECK-NEXT: return
func.func @same(%row: vector<4xi32>) -> vector<4xi32> {
  %zero = arith.constant dense<0> : vector<4xi32>
  %same = vector.broadcast %row : vector<4xi32> to vector<4xi32>
  %y = arith.addi %same, %zero : vector<4xi32>
  return %y : vector<4xi32>
}

// Sinking erases the sum, so it cannot stand in for the op that hands it on.
// CHECK-LABEL: func.func @sunk
// CHECK: %[[SUM:.*]] = arith.addf
// CHECK-NEXT: return %[[SUM]]
func.func @sunk(%a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> {
  %sum = arith.addf %a, %b : vector<4xf32>
  %y = vector.extract %sum[] : vector<4xf32> from vector<4xf32>
  return %y : vector<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.apply_patterns_at %f {
        transform.apply_patterns.vector.lower_broadcast
        transform.apply_patterns.vector.sink_ops
      } {nested} : (!op) -> !op
    }
    transform.yield
  }
}
