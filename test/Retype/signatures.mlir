// RUN: %interpret %s --split-input-file --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK: func.func @blocks(%[[IDS:.*]]: tensor<3xi32> {app.name = "ids"} loc("ids_in"), %{{.*}}: tensor<2xf32> {app.name = "gain"} loc("gain_in"))
// CHECK-SAME: -> (tensor<3xi32> {app.name = "ids_out"}, tensor<2xf32>)
// CHECK-NEXT: cf.br ^bb1(%[[IDS]] : tensor<3xi32>)
// CHECK-NEXT: ^bb1(%{{.*}}: tensor<3xi32> loc("ids_carried"))
func.func @blocks(%ids: tensor<3xi64> {app.name = "ids"} loc("ids_in"), %gain: tensor<2xf32> {app.name = "gain"} loc("gain_in"))
    -> (tensor<3xi64> {app.name = "ids_out"}, tensor<2xf32>) {
  cf.br ^tail(%ids : tensor<3xi64>)
^tail(%carried: tensor<3xi64> loc("ids_carried")):
  return %carried, %gain : tensor<3xi64>, tensor<2xf32>
}

// Only the scalars that elements flow through change.
// CHECK: func.func @scalars(%{{.*}}: i32 {{.*}}, %{{.*}}: i64 {{.*}}) -> (tensor<?xi32, "packed">, i64)
// CHECK: arith.addi {{.*}} : i64
func.func @scalars(%element: i64, %size: i64) -> (tensor<?xi64, "packed">, i64) {
  %twice = arith.addi %size, %size : i64
  %n = arith.index_cast %twice : i64 to index
  %t = tensor.splat %element[%n] : tensor<?xi64, "packed">
  return %t, %twice : tensor<?xi64, "packed">, i64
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

// CHECK: func.func @own_dialect({{.*}}: tensor<2x5x5xi8> {{.*}}) -> (tensor<2x5x5xi8>, tensor<2xi64>) {
// CHECK-NEXT: "npu.argmax"(%{{.*}}) : (tensor<2x5x5xi8>) -> tensor<2xi64>
// CHECK-NEXT: return
func.func @own_dialect(%image: tensor<2x5x5xf32>) -> (tensor<2x5x5xf32>, tensor<2xi64>) {
  %label = "npu.argmax"(%image) : (tensor<2x5x5xf32>) -> tensor<2xi64>
  return %image, %label : tensor<2x5x5xf32>, tensor<2xi64>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to i8 {generic_ops = ["npu.argmax"]} : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK: func.func @body_only({{.*}}: tensor<2xf32> {{.*}}) -> tensor<2xf32>
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: arith.negf {{.*}} : tensor<2xf16>
// CHECK-NEXT: arith.extf
func.func @body_only(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.negf %x : tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK: func.func @signature_only({{.*}}: tensor<2xf16> {{.*}}) -> tensor<2xf16>
// CHECK-NEXT: arith.extf
// CHECK-NEXT: arith.negf {{.*}} : tensor<2xf32>
// CHECK-NEXT: arith.truncf
func.func @signature_only(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.negf %x : tensor<2xf32>
  return %y : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "body_only"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 {keep_signature} : (!op) -> !op
    %f1 = transform.structured.match attributes {sym_name = "signature_only"} in %root : (!op) -> !op
    transform.retype_function_tensors %f1 from f32 to f16 {keep_body} : (!op) -> !op
    transform.yield
  }
}
