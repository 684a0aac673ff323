// RUN: %interpret %s | FileCheck %s

// Each check fails, and replaces the body that holds the next turn's argument.
// That turn must not crash, nor take the discarded body for the payload.

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param

// CHECK: func.func private @f(%[[A:.*]]: i32, %[[B:.*]]: i32)
// CHECK-NEXT: arith.muli %[[A]], %[[B]] : i32
func.func private @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.muli %a, %b : i32
  return %0 : i32
}
func.func @entry() -> i32 {
  %k = arith.constant 2 : i32
  %0 = call @f(%k, %k) : (i32, i32) -> i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %arguments = transform.get_operand %mul[all] : (!op) -> !value
    transform.foreach %arguments : !value {
    ^bb0(%argument: !value):
      transform.sequence %root : !op failures(suppress) {
      ^bb0(%module: !op):
        transform.get_constant_value %argument : (!value) -> !param
        transform.check_equivalence %module : (!op) -> !param {
        ^bb0(%all: !op):
          %changed = transform.propagate_call_constants %all : (!op) -> !op
          %literals = transform.structured.match ops{["arith.constant"]} in %all : (!op) -> !op
          %wrong = transform.param.constant 3 : i32 -> !param
          transform.annotate %literals "value" = %wrong : !op, !param
        }
      }
    }
    transform.yield
  }
}
