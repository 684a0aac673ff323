// RUN: %interpret %s --split-input-file --verify-diagnostics | FileCheck %s
// RUN: %interpret %s --split-input-file --remarks-filter-missed=scalpel 2>&1 | FileCheck %s --check-prefix=WHY

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param

// transform.alternatives works on a copy, whose nested symbols have callers that
// it does not hold.
module @inner {
  // CHECK: func.func private @hidden() -> f32
  // CHECK-NEXT: arith.constant 2.0
  func.func private @hidden(%x: f32) -> f32 {
    %0 = arith.negf %x : f32
    return %0 : f32
  }
  // CHECK: func.func nested @shared(%[[X:.*]]: f32) -> f32
  // CHECK-NEXT: math.absf %[[X]]
  func.func nested @shared(%x: f32) -> f32 {
    %0 = math.absf %x : f32
    return %0 : f32
  }
  func.func @entry() -> f32 {
    %k = arith.constant 2.0 : f32
    %0 = call @hidden(%k) : (f32) -> f32
    %1 = call @shared(%k) : (f32) -> f32
    return %0 : f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %entry = transform.structured.match attributes {sym_name = "entry"} in %root : (!op) -> !op
    %inner = transform.get_parent_op %entry : (!op) -> !op
    transform.alternatives %inner : !op {
    ^bb0(%copy: !op):
      %negf = transform.structured.match ops{["arith.negf"]} in %copy : (!op) -> !op
      %x = transform.get_operand %negf[0] : (!op) -> !value
      %k = transform.get_constant_value %x : (!value) -> !param
      // expected-remark @below {{2.000000e+00 : f32}}
      transform.debug.emit_param_as_remark %k : !param
      transform.propagate_call_constants %copy {closed_world} : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param

// The second turn needs %b, so only %c can go.
// WHY: argument 1 of @f stays: a loop is iterating over it
// CHECK: func.func private @f(%{{[^,]*}}: i32, %{{[^,]*}}: i32) -> i32
func.func private @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %0 = arith.muli %a, %b : i32
  %1 = arith.addi %0, %c : i32
  return %1 : i32
}
func.func @entry() -> i32 {
  %a = arith.constant 1 : i32
  %b = arith.constant 2 : i32
  %0 = call @f(%a, %b, %b) : (i32, i32, i32) -> i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %arguments = transform.get_operand %mul[all] : (!op) -> !value
    %all = transform.foreach %arguments : !value -> !param {
    ^bb0(%argument: !value):
      %k = transform.get_constant_value %argument : (!value) -> !param
      transform.propagate_call_constants %root {specialize} : (!op) -> !op
      transform.yield %k : !param
    }
    // expected-remark @below {{1 : i32, 2 : i32}}
    transform.debug.emit_param_as_remark %all : !param
    transform.yield
  }
}
