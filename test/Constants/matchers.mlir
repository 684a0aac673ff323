// RUN: %interpret %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func private @norm(%x: f32, %eps: f32) {
  // expected-remark @below {{collected}}
  // expected-remark @below {{1.000000e-03 : f32}}
  "npu.add"(%x, %eps) : (f32, f32) -> f32
  "npu.add"(%eps, %x) : (f32, f32) -> f32
  return
}
func.func @forward(%x: f32) {
  %eps = arith.constant 1.0e-3 : f32
  call @norm(%x, %eps) : (f32, f32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%add: !op {transform.readonly}) -> (!op, !param) {
    transform.match.operation_name %add ["npu.add"] : !op
    %v = transform.get_operand %add[1] : (!op) -> !value
    %eps = transform.get_constant_value %v : (!value) -> !param
    transform.yield %add, %eps : !op, !param
  }
  transform.named_sequence @show(%add: !op {transform.readonly}, %eps: !param {transform.readonly}) {
    transform.debug.emit_param_as_remark %eps at %add : !param, !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %adds, %all = transform.collect_matching @match in %root : (!op) -> (!op, !param)
    transform.debug.emit_remark_at %adds, "collected" : !op
    transform.foreach_match in %root @match -> @show : (!op) -> !op
    transform.yield
  }
}

// -----

// An answer reflects each change to the payload since the last one, whether an
// action made it or an op between two walks.
!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func @f() {
  %k = arith.constant 1 : i32
  // expected-remark @below {{1 : i32}}
  // expected-remark @below {{3 : i32}}
  // expected-remark @below {{4 : i32}}
  "test.probe"(%k) : (i32) -> ()
  // expected-remark @below {{2 : i32}}
  // expected-remark @below {{3 : i32}}
  // expected-remark @below {{4 : i32}}
  "test.probe"(%k) : (i32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%probe: !op {transform.readonly}) -> !op {
    transform.match.operation_name %probe ["test.probe"] : !op
    %v = transform.get_operand %probe[0] : (!op) -> !value
    %k = transform.get_constant_value %v : (!value) -> !param
    transform.debug.emit_param_as_remark %k at %probe : !param, !op
    transform.yield %probe : !op
  }
  transform.named_sequence @overwrite(%probe: !op {transform.readonly}) {
    %constant = transform.get_producer_of_operand %probe[0] : (!op) -> !op
    %two = transform.param.constant 2 : i32 -> !param
    transform.annotate %constant "value" = %two : !op, !param
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %new = transform.foreach_match in %root @match -> @overwrite : (!op) -> !op
    %constant = transform.structured.match ops{["arith.constant"]} in %new : (!op) -> !op
    %three = transform.param.constant 3 : i32 -> !param
    %four = transform.param.constant 4 : i32 -> !param
    %both = transform.merge_handles %three, %four : !param
    transform.foreach %both : !param {
    ^bb0(%k: !param):
      transform.annotate %constant "value" = %k : !op, !param
      transform.collect_matching @match in %new : (!op) -> !op
    }
    transform.yield
  }
}
