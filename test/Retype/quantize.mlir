// RUN: %interpret %s --split-input-file --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

!t = tensor<2xf32>

// CHECK-LABEL: func.func @relu(
// CHECK-NOT: f32
// CHECK: %[[ZERO:.*]] = arith.constant dense<-64> : tensor<2xi8>
// CHECK: arith.maxsi %{{.*}}, %[[ZERO]]
// CHECK: linalg.min {{.*}} -> tensor<2xi8>
func.func @relu(%x: !t {scalpel.range = [-51.2, 152.8]}) -> !t {
  %zero = arith.constant dense<0.0> : !t
  %y = arith.maximumf %x, %zero : !t
  %z = linalg.min ins(%y, %x : !t, !t) outs(%x : !t) -> !t
  return %z : !t
}

// A constant range is widened to zero. The conversions go inside the op.
// CHECK-LABEL: func.func @fused(
// CHECK-SAME: scalpel.scale = 2.000000e+00 : f64, scalpel.zero_point = -128
// CHECK-SAME: scalpel.scale = 1.000000e+00 : f64, scalpel.zero_point = 0
// CHECK-SAME: attributes {scalpel.quantized = f32}
// CHECK-NEXT: tensor.empty
// CHECK-NEXT: linalg.generic {{.*}} outs(%{{.*}} : tensor<2xi8>) attrs = {scalpel.range = [0, 0]}
// CHECK: arith.subf %{{.*}} : f32
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @fused(%x: !t {scalpel.range = [408, 408]}) -> !t {
  %e = tensor.empty() : !t
  %y = linalg.sub {scalpel.range = [0, 0]} ins(%x, %x : !t, !t) outs(%e : !t) -> !t
  return %y : !t
}

// CHECK-LABEL: func.func @constant_as_shape(
// CHECK-NEXT: arith.constant dense<[-128, 127]> : tensor<2xi8>
// CHECK-NEXT: tensor.empty() : tensor<2xi8>
// CHECK-NEXT: linalg.copy
func.func @constant_as_shape() -> !t {
  %data = arith.constant dense<[0.0, 255.0]> : !t
  %shape = arith.constant dense<[1.0, 2.0]> : !t
  %y = linalg.copy ins(%data : !t) outs(%shape : !t) -> !t
  return %y : !t
}

// expected-remark @+2 {{the body is quantized already}}
// expected-remark @+1 {{the function has no tensor of f32 that can become i8}}
func.func @done(%x: tensor<2xi8>) -> tensor<2xi8> attributes {scalpel.quantized = f32} {
  %real = arith.sitofp %x : tensor<2xi8> to !t
  %y = arith.fptosi %real : !t to tensor<2xi8>
  return %y : tensor<2xi8>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to i8 : (!op) -> !op
    transform.yield
  }
}

// -----

!m = tensor<2x2xf32>

// CHECK-LABEL: func.func @symmetric(
// CHECK: linalg.matmul ins({{.*}} : tensor<2x2xi8>, tensor<2x2xi8>) {{.*}} -> tensor<2x2xi32>
func.func @symmetric(%x: !m) -> !m {
  %zero = arith.constant dense<0.0> : !m
  %y = linalg.matmul ins(%x, %x : !m, !m) outs(%zero : !m) -> !m
  return %y : !m
}

// CHECK-LABEL: func.func @masked(
// CHECK: linalg.matmul {{.*}} -> tensor<2x2xf32>
// expected-remark @below {{result #0 stays f32}}
func.func @masked(%x: !m) -> !m {
  // expected-remark @below {{the constant does not fit i8}}
  %mask = arith.constant dense<[[0.0, -1.0e9], [0.0, 0.0]]> : !m
  // expected-remark @below {{'linalg.matmul' computes in f32: an operand depends on a constant that does not fit i8}}
  %y = linalg.matmul ins(%x, %x : !m, !m) outs(%mask : !m) -> !m
  return %y : !m
}

// CHECK-LABEL: func.func @beyond_the_scale(
// CHECK: arith.select {{.*}} : tensor<2x2xf32>
func.func @beyond_the_scale(%c: i1, %x: !m) -> !m {
  // expected-remark @below {{the constant does not fit i8}}
  %large = arith.constant dense<100.0> : !m
  %y = arith.select %c, %x, %large : !m
  %z = math.sqrt %y : !m
  return %z : !m
}

func.func @tosa(%x: tensor<1x2x2xf32>, %zp: tensor<1xf32>) -> tensor<1x2x2xf32> {
  // expected-remark @below {{'tosa.matmul' computes in f32: lower it to linalg to compute on integers}}
  %y = tosa.matmul %x, %x, %zp, %zp : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  return %y : tensor<1x2x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to i8 {scale = 0.1} : (!op) -> !op
    transform.yield
  }
}

// -----

// Without a range for what leaves, the grid covers what enters, but no mask.
// CHECK-LABEL: func.func @excepted_mask(
// CHECK-SAME: scalpel.scale = 1.000000e+00 : f64, scalpel.zero_point = -128
func.func @excepted_mask(%x: tensor<2xf32> {scalpel.range = [0, 204]}) -> tensor<2xf32> {
  %lowest = arith.constant {keep} dense<-3.4e38> : tensor<2xf32>
  %y = arith.maximumf %x, %lowest : tensor<2xf32>
  return %y : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %kept = transform.structured.match attributes {keep} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to i8 except %kept : (!op, !op) -> !op
    transform.yield
  }
}
