// Each application sees the clones and the calls that earlier ones left.
// RUN: %interpret %s | FileCheck %s

!t = tensor<2xf32>

// CHECK: func.func @shared(%{{.*}}: tensor<2xf32>)
// CHECK: func.func private @shared_f16_0(%{{.*}}: tensor<2xf16>)
// CHECK: func.func private @shared_f16(%{{.*}}: tensor<2xf64>)
func.func @shared(%x: !t) -> !t {
  %y = arith.negf %x : !t
  return %y : !t
}

// CHECK: func.func @first(%{{.*}}: tensor<2xf16>)
// CHECK-NEXT: arith.extf
// CHECK-NEXT: call @shared_f16({{.*}} -> tensor<2xf64>
func.func @first(%x: !t) -> !t attributes {retype} {
  %y = call @shared(%x) : (!t) -> !t
  return %y : !t
}

// CHECK: func.func @second(%{{.*}}: tensor<2xf16>)
// CHECK-NEXT: call @shared_f16_0({{.*}} -> tensor<2xf16>
func.func @second(%x: !t) -> !t attributes {retype} {
  %y = call @shared(%x) : (!t) -> !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match attributes {retype} in %root : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to f16 {follow_calls} : (!op) -> !op
    }
    %clone = transform.structured.match attributes {sym_name = "shared_f16"} in %root : (!op) -> !op
    transform.retype_function_tensors %clone from f16 to f64 : (!op) -> !op
    transform.yield
  }
}
