// RUN: %interpret %s --split-input-file --verify-diagnostics | FileCheck %s

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
// CHECK-LABEL: func.func private @target(%arg0: f32) -> f32 attributes {changed}
func.func private @target(%k: f32, %x: f32) -> f32 {
  // CHECK-NEXT: arith.constant {held} 2.0
  // CHECK-NEXT: arith.mulf {{.*}} {held}
  %0 = arith.mulf %x, %k : f32
  return %0 : f32
}
// CHECK-LABEL: func.func private @bystander(%arg0: f32) -> f32 {
// CHECK-NEXT: return %arg0
func.func private @bystander(%k: f32) -> f32 {
  return %k : f32
}
// CHECK-LABEL: func.func @entry(%arg0: f32) -> f32 {
func.func @entry(%x: f32) -> f32 {
  %k = arith.constant 2.0 : f32
  // CHECK: %[[R:.*]] = call @bystander({{.*}}) {held}
  %0 = call @bystander(%k) : (f32) -> f32
  // CHECK-NEXT: call @target(%arg0) {held}
  %1 = call @target(%0, %x) : (f32, f32) -> f32
  return %1 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["arith.mulf", "func.call"]} in %root : (!op) -> !op
    %mul = transform.select "arith.mulf" in %ops : (!op) -> !op
    %k = transform.get_operand %mul[1] : (!op) -> !value
    %before = transform.get_constant_value %k : (!value) -> !param
    %target = transform.get_parent_op %mul : (!op) -> !op
    %twice = transform.merge_handles %target, %target : !op
    %changed = transform.propagate_call_constants %twice {require_change} : (!op) -> !op
    %after = transform.get_constant_value %k : (!value) -> !param
    %both = transform.merge_handles %before, %after : !param
    // expected-remark @below {{2.000000e+00 : f32, 2.000000e+00 : f32}}
    transform.debug.emit_param_as_remark %both : !param
    %constant = transform.get_defining_op %k : (!value) -> !op
    transform.annotate %changed "changed" : !op
    transform.annotate %constant "held" : !op
    transform.annotate %ops "held" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
// expected-note @below {{@declared has no body}}
func.func private @declared(i32)
// expected-note @below {{argument 0 of @f is not constant: @f is public}}
func.func @f(%a: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{nothing changed}}
    transform.propagate_call_constants %root {require_change} : (!op) -> !op
    transform.yield
  }
}
