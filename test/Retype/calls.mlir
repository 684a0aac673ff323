// RUN: %interpret %s --split-input-file --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

// CHECK: func.func private @vendor_lookup(tensor<5xi64>) -> tensor<5xi64>
// expected-remark @below {{a declaration keeps its signature}}
func.func private @vendor_lookup(tensor<5xi64>) -> tensor<5xi64>

// CHECK: func.func @entry(%{{.*}}: tensor<5xi32>) -> tensor<5xi32>
// CHECK-NEXT: arith.extsi
// CHECK-NEXT: call @vendor_lookup
// CHECK-NEXT: %[[R:.*]] = arith.trunci
// CHECK-NEXT: call @entry(%[[R]]) : (tensor<5xi32>) -> tensor<5xi32>
// CHECK-NEXT: return
func.func @entry(%ids: tensor<5xi64>) -> tensor<5xi64> {
  // expected-remark @below {{the call converts, because @vendor_lookup keeps its signature}}
  %r = call @vendor_lookup(%ids) : (tensor<5xi64>) -> tensor<5xi64>
  %again = call @entry(%r) : (tensor<5xi64>) -> tensor<5xi64>
  return %again : tensor<5xi64>
}

// CHECK: func.func @taken(%{{.*}}: tensor<5xi64>) -> tensor<5xi64>
// CHECK: arith.addi {{.*}} : tensor<5xi32>
// expected-remark @below {{the signature stays, because 'func.constant' refers to the function other than by calling it}}
func.func @taken(%ids: tensor<5xi64>) -> tensor<5xi64> {
  %self = func.constant @taken : (tensor<5xi64>) -> tensor<5xi64>
  %r = arith.addi %ids, %ids : tensor<5xi64>
  return %r : tensor<5xi64>
}

// expected-remark @below {{the function has no tensor of i64 that can become i32}}
func.func @other(%x: tensor<5xf32>) -> tensor<5xf32> {
  return %x : tensor<5xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from i64 to i32 : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @target(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}

// A caller keeps its own arithmetic, and gains no cast that another undoes.
// CHECK-LABEL: func.func @caller(
// CHECK-SAME: %[[H:.*]]: tensor<2xf16>) -> (tensor<2xf16>, tensor<2xf32>)
// CHECK-NEXT: %[[A:.*]] = call @target(%[[H]])
// CHECK-NEXT: %[[B:.*]] = call @target(%[[A]])
// CHECK-NEXT: %[[WIDE:.*]] = arith.extf %[[B]]
// CHECK-NEXT: %[[N:.*]] = arith.negf %[[WIDE]] : tensor<2xf32>
// CHECK-NEXT: return %[[B]], %[[N]]
func.func @caller(%h: tensor<2xf16>) -> (tensor<2xf16>, tensor<2xf32>) {
  %x = arith.extf %h : tensor<2xf16> to tensor<2xf32>
  %a = call @target(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = call @target(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %back = arith.truncf %b : tensor<2xf32> to tensor<2xf16>
  %n = arith.negf %b : tensor<2xf32>
  return %back, %n : tensor<2xf16>, tensor<2xf32>
}

// CHECK: arith.truncf
// CHECK-NEXT: func.call @target
// CHECK-NEXT: arith.extf
// CHECK-NEXT: arith.negf {{.*}} : tensor<2xf32>
%top = arith.constant dense<1.0> : tensor<2xf32>
%called = func.call @target(%top) : (tensor<2xf32>) -> tensor<2xf32>
%used = arith.negf %called : tensor<2xf32>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "target"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK: func.func private @leaf(%{{.*}}: tensor<2xf32>)
// CHECK: func.func private @leaf_f16(%{{.*}}: tensor<2xf16>)
// CHECK-NEXT: call @leaf_f16(
func.func private @leaf(%x: tensor<2xf32>) {
  call @leaf(%x) : (tensor<2xf32>) -> ()
  return
}

// CHECK: func.func @shared(%{{.*}}: tensor<2xf32>)
// CHECK-NEXT: call @leaf(
// CHECK: func.func private @shared_f16(%{{.*}}: tensor<2xf16>)
// CHECK-NEXT: call @leaf_f16(
func.func @shared(%x: tensor<2xf32>) {
  call @leaf(%x) : (tensor<2xf32>) -> ()
  return
}

// CHECK: func.func private @own(%{{.*}}: tensor<2xf16>)
func.func private @own(%x: tensor<2xf32>) {
  return
}

// CHECK: func.func @root(%{{.*}}: tensor<2xf16>)
// CHECK-NEXT: call @shared_f16(
// CHECK-NEXT: call @own(
func.func @root(%x: tensor<2xf32>) {
  call @shared(%x) : (tensor<2xf32>) -> ()
  call @own(%x) : (tensor<2xf32>) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "root"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 {follow_calls} : (!op) -> !op
    transform.yield
  }
}

// -----

!t = tensor<2xf32>

// CHECK: ml_program.global private @rates({{.*}}) : tensor<2xf32>
// expected-remark @below {{the global stays f32: it passes values to ops that need that type}}
ml_program.global private @rates(dense<[0.3, 0.7]> : !t) : !t

// CHECK: func.func private @inner(%{{.*}}: tensor<2xf16>, %{{.*}}: tensor<2xf32>) -> tensor<2xf16>
// expected-remark @below {{argument #1 stays f32: it passes values to ops that need that type}}
func.func private @inner(%x: !t, %power: !t) -> !t {
  %sum = arith.addf %x, %power : !t
  // expected-remark @below {{the arithmetic that leads up to this op stays f32: it starts from a value that may not fit f16}}
  %y = math.log %sum : !t
  return %y : !t
}

// CHECK: func.func @outer(%{{.*}}: tensor<2xf16>) -> tensor<2xf16>
func.func @outer(%power: !t) -> !t {
  %y = math.log %power : !t
  return %y : !t
}

func.func @both(%x: !t) -> (!t, !t) {
  %rates = ml_program.global_load_const @rates : !t
  %power = math.powf %rates, %x : !t
  %y = call @inner(%x, %power) : (!t, !t) -> !t
  %z = call @outer(%power) : (!t) -> !t
  return %y, %z : !t, !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
