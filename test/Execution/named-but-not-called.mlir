// A private target runs by itself unless a public one really calls it.
// RUN: not %interpret %s 2>&1 | FileCheck %s

func.func private @fallback() -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}

func.func @main(%x: i32) -> i32 attributes {fallback = @fallback} {
  return %x : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // CHECK: error: @fallback differs: result 0 was 1 and is 2
    transform.check_equivalence %functions : (!op) -> !transform.any_param {
    ^bb0(%all: !op):
      %one = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
      %two = transform.param.constant 2 : i32 -> !transform.any_param
      transform.annotate %one "value" = %two : !op, !transform.any_param
    }
    transform.yield
  }
}
