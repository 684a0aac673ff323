// RUN: %interpret %s --verify-diagnostics | FileCheck %s

// CHECK: func.func @callee(%{{.*}}: tensor<2xf32>)
// CHECK-NOT: func.func
func.func @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-remark @below {{still held}}
  %y = math.exp %x : tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK: func.func @f(%{{.*}}: tensor<2xf32>)
// CHECK-NEXT: call @callee(
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = call @callee(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK: func.func @g(%{{.*}}: tensor<2xf16>)
// expected-remark @below {{returned once}}
func.func @g(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-remark @below {{still held}}
  %y = math.exp %x : tensor<2xf32>
  return %y : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %held = transform.structured.match ops{["math.exp"]} in %root : (!op) -> !op
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!op) -> !op
    %g = transform.structured.match attributes {sym_name = "g"} in %root : (!op) -> !op
    transform.sequence %f : !op failures(suppress) {
    ^bb0(%target: !op):
      transform.retype_function_tensors %target from f32 to i8 {follow_calls} : (!op) -> !op
      %mixed = transform.merge_handles %target, %root : !op
      transform.retype_function_tensors %mixed from f32 to f16 : (!op) -> !op
    }
    %twice = transform.replicate num(%held) %g : !op, !op
    %retyped = transform.retype_function_tensors %twice from f32 to f16 : (!op) -> !op
    transform.debug.emit_remark_at %retyped, "returned once" : !op
    transform.debug.emit_remark_at %held, "still held" : !op
    transform.yield
  }
}
