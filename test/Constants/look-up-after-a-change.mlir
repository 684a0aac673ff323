// RUN: %interpret %s --split-input-file --verify-diagnostics

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func private @f(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func @entry() -> i32 {
  %a = arith.constant 1 : i32
  %0 = call @f(%a) : (i32) -> i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %literal = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    %a = transform.get_operand %mul[0] : (!op) -> !value
    %first = transform.get_constant_value %a : (!value) -> !param

    %two = transform.param.constant 2 : i32 -> !param
    transform.annotate %literal "value" = %two : !op, !param
    %second = transform.get_constant_value %a : (!value) -> !param

    // This op does not declare the effects of its regions.
    transform.tune.alternatives<"choice"> selected_region = 0 {
      %three = transform.param.constant 3 : i32 -> !param
      transform.annotate %literal "value" = %three : !op, !param
      transform.yield
    }
    %third = transform.get_constant_value %a : (!value) -> !param

    %all = transform.merge_handles %first, %second, %third : !param
    // expected-remark @below {{1 : i32, 2 : i32, 3 : i32}}
    transform.debug.emit_param_as_remark %all : !param
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func private @f(%a: i32) {
  %0 = arith.muli %a, %a : i32
  return
}
func.func @entry() {
  // expected-note @below {{@f has its address taken here}}
  %a = arith.constant 1 : i32
  call @f(%a) : (i32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %literal = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    %a = transform.get_operand %mul[0] : (!op) -> !value
    %name = transform.param.constant @f -> !param
    %before = transform.get_constant_value %a : (!value) -> !param
    transform.annotate %literal "callback" = %name : !op, !param
    // expected-error @below {{the value has no single constant}}
    %after = transform.get_constant_value %a : (!value) -> !param
    transform.yield
  }
}
