// RUN: %interpret %s --split-input-file --allow-unregistered-dialect --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

!t = tensor<2xf32>

// CHECK-LABEL: func.func @boundaries(
// CHECK-SAME: %[[X:[^:]*]]: tensor<2xf16>, %{{.*}}: memref<2xf32>
// CHECK-NEXT: %[[WIDE:.*]] = arith.extf %[[X]]
// CHECK-NEXT: arith.bitcast %[[WIDE]]
// CHECK-NEXT: bufferization.to_buffer %[[WIDE]]
// CHECK-NEXT: bufferization.to_tensor
// CHECK-NEXT: arith.truncf
// CHECK: complex.create {{.*}} : complex<f32>
// CHECK-NEXT: tensor.extract {{.*}} : tensor<vector<2xf32>>
func.func @boundaries(%x: !t, %m: memref<2xf32>, %i: index, %nested: tensor<vector<2xf32>>) -> (tensor<2xi32>, !t, vector<2xf32>) {
  // expected-remark @below {{'arith.bitcast' keeps f32: it works on bits or memory, or is not known to accept another type}}
  %bits = arith.bitcast %x : !t to tensor<2xi32>
  // expected-remark @below {{keeps f32}}
  %buffer = bufferization.to_buffer %x : !t to memref<2xf32>
  // expected-remark @below {{keeps f32}}
  %read = bufferization.to_tensor %m : memref<2xf32> to !t
  %e = tensor.extract %x[%i] : !t
  // expected-remark @below {{keeps f32}}
  %z = complex.create %e, %e : complex<f32>
  // expected-remark @below {{keeps f32}}
  %v = tensor.extract %nested[] : tensor<vector<2xf32>>
  return %bits, %read, %v : tensor<2xi32>, !t, vector<2xf32>
}

// Unknown ops hand each other the old type, even through a reshape.
// CHECK-LABEL: func.func @unknown(
// CHECK-NEXT: arith.extf
// CHECK-NEXT: "npu.region"
// CHECK: arith.negf {{.*}} : tensor<2xf32>
// CHECK: tensor.cast {{.*}} to tensor<?xf32>
// CHECK-NEXT: "npu.op"
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: "npu.add"{{.*}} -> tensor<2xf16>
func.func @unknown(%x: !t) -> !t {
  // expected-remark @below {{'npu.region' keeps f32}}
  %a = "npu.region"(%x) ({
  ^bb0(%in: !t):
    %n = arith.negf %in : !t
    "npu.yield"(%n) : (!t) -> ()
  }) : (!t) -> !t
  %b = tensor.cast %a : !t to tensor<?xf32>
  // expected-remark @below {{'npu.op' keeps f32}}
  %c = "npu.op"(%b) : (tensor<?xf32>) -> !t
  %d = "npu.add"(%c, %x) : (!t, !t) -> !t
  return %d : !t
}

// An excepted op keeps its constants and its initial value too.
// CHECK-LABEL: func.func @excepted(
// CHECK-DAG: arith.constant dense<[1.000000e-01, 2.000000e-01]> : tensor<2xf32>
// CHECK-DAG: arith.constant dense<[9.997550e-02, 1.999510e-01]> : tensor<2xf16>
// CHECK-DAG: tensor.empty() : tensor<2xf32>
// CHECK: linalg.add {keep} {{.*}} -> tensor<2xf32>
// CHECK: arith.subf {{.*}} : tensor<2xf16>
func.func @excepted(%x: !t) -> !t {
  %w = arith.constant dense<[0.1, 0.2]> : !t
  %e = tensor.empty() : !t
  %a = linalg.add {keep} ins(%x, %w : !t, !t) outs(%e : !t) -> !t
  %b = arith.subf %a, %w : !t
  return %b : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %kept = transform.structured.match attributes {keep} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 except %kept {generic_ops = ["npu.add"]} : (!op, !op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @rejected(
// CHECK-SAME: tensor<2xi16>
// CHECK: tosa.intdiv {{.*}} -> tensor<2xi32>
func.func @rejected(%x: tensor<2xi32>) -> tensor<2xi32> {
  // expected-remark @below {{'tosa.intdiv' keeps i32: its verifier rejects i16}}
  %y = tosa.intdiv %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from i32 to i16 : (!op) -> !op
    transform.yield
  }
}

// -----

!t = tensor<2xi8>
!zero_point = tensor<1xi8>

// Only i8 may have a zero point, so equal types do not give equal verdicts.
// CHECK-LABEL: func.func @zero_points(
// CHECK: tosa.negate {{.*}} -> tensor<2xi16>
// CHECK: tosa.negate {{.*}} -> tensor<2xi8>
func.func @zero_points(%x: !t) -> !t {
  %zero = "tosa.const"() <{values = dense<0> : !zero_point}> : () -> !zero_point
  %five = "tosa.const"() <{values = dense<5> : !zero_point}> : () -> !zero_point
  %y = tosa.negate %x, %zero, %zero : (!t, !zero_point, !zero_point) -> !t
  // expected-remark @below {{'tosa.negate' keeps i8: its verifier rejects i16}}
  %z = tosa.negate %y, %five, %zero : (!t, !zero_point, !zero_point) -> !t
  return %z : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f from i8 to i16 : (!op) -> !op
    transform.yield
  }
}

// -----

// An op of `generic_ops` may be a sum.
// CHECK-LABEL: func.func @reduces(
// CHECK-SAME: tensor<8xf16>
// CHECK: "npu.add"{{.*}} -> f32
func.func @reduces(%x: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %y = linalg.reduce ins(%x : tensor<8xf32>) outs(%start : tensor<f32>) dimensions = [0]
    (%term: f32, %sum: f32) {
      %next = "npu.add"(%sum, %term) : (f32, f32) -> f32
      linalg.yield %next : f32
    }
  return %y : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to f16 {generic_ops = ["npu.add"]} : (!op) -> !op
    transform.yield
  }
}

// -----

#ones = #sparse_tensor.encoding<{map = (i) -> (i : compressed), explicitVal = 1.0 : f32}>

// The encoding holds a value of the old type.
// CHECK-LABEL: func.func @encoded(
// CHECK-SAME: tensor<8xf32, #{{.*}}>) -> tensor<8xf16>
func.func @encoded(%x: tensor<8xf32, #ones>) -> tensor<8xf32> {
  // expected-remark @below {{'tensor.cast' keeps f32}}
  %y = tensor.cast %x : tensor<8xf32, #ones> to tensor<8xf32>
  return %y : tensor<8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
