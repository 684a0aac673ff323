// RUN: %interpret %s --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

!t = tensor<2xf32>

// What follows the op that bounds a mask is narrow again.
// CHECK-LABEL: func.func @mask(
// CHECK: arith.addf {{.*}} : tensor<2xf32>
// CHECK-NEXT: math.exp {{.*}} : tensor<2xf32>
// CHECK: arith.subf {{.*}} : tensor<2xf16>
func.func @mask(%x: !t) -> !t {
  // expected-remark @below {{the constant does not fit f16, so it stays f32 with the computation that depends on its size}}
  %mask = arith.constant dense<[0.0, -1.0e9]> : !t
  %masked = arith.addf %x, %mask : !t
  %e = math.exp %masked : !t
  %y = arith.subf %e, %x : !t
  return %y : !t
}

// CHECK-LABEL: func.func @returned(
// CHECK-SAME: tensor<2xf16>) -> tensor<2xf32>
// expected-remark @below {{result #0 stays f32: it depends on a constant that does not fit f16}}
func.func @returned(%c: i1, %x: !t) -> !t {
  // expected-remark @below {{the constant does not fit f16}}
  %mask = arith.constant dense<-1.0e9> : !t
  %y = arith.select %c, %x, %mask : !t
  return %y : !t
}

// The epsilon arrives as a cast f64, and its inverse passes a second product.
// CHECK-LABEL: func.func @epsilon(
// CHECK: arith.truncf {{.*}} : tensor<2xf64> to tensor<2xf32>
// CHECK-COUNT-2: arith.mulf {{.*}} : tensor<2xf32>
// CHECK: arith.addf {{.*}} : tensor<2xf16>
func.func @epsilon(%x: !t, %variance: !t) -> !t {
  %double = arith.constant dense<1.0e-12> : tensor<2xf64>
  // expected-remark @below {{the constant does not fit f16}}
  %eps = arith.truncf %double : tensor<2xf64> to !t
  %gamma = arith.constant dense<[1.0, 2.0]> : !t
  %sum = arith.addf %variance, %eps : !t
  %inverse = math.rsqrt %sum : !t
  %scale = arith.mulf %inverse, %gamma : !t
  %normal = arith.mulf %scale, %x : !t
  %y = arith.addf %normal, %x : !t
  return %y : !t
}

// CHECK-LABEL: func.func @clamp(
// CHECK: tosa.clamp {{.*}} -> tensor<2xf32>
// CHECK-NEXT: arith.divf {{.*}} : tensor<2xf32>
func.func @clamp(%x: !t) -> !t {
  // expected-remark @below {{what this op makes of its constants does not fit f16}}
  %least = tosa.clamp %x {min_val = 1.0e-12 : f32, max_val = 1.0 : f32} : (!t) -> !t
  %y = arith.divf %x, %least : !t
  return %y : !t
}

// A tiny bias is lost in a sum long before it is a divisor.
// CHECK-LABEL: func.func @bias(
// CHECK: arith.constant dense<[0.000000e+00, 1.000000e+00]> : tensor<2xf16>
// CHECK-NEXT: arith.addf {{.*}} : tensor<2xf16>
func.func @bias(%x: !t, %zero: tensor<f32>) -> tensor<f32> {
  %bias = arith.constant dense<[1.0e-9, 1.0]> : !t
  %biased = arith.addf %x, %bias : !t
  %sum = linalg.reduce { arith.addf } ins(%biased : !t) outs(%zero : tensor<f32>) dimensions = [0]
  %y = math.rsqrt %sum : tensor<f32>
  return %y : tensor<f32>
}

// A row can be all mask, but a window is never all padding.
// CHECK-LABEL: func.func @maxima(
// CHECK-SAME: -> (tensor<f32>, tensor<1x1x1xf16>)
// expected-remark @below {{result #0 stays f32}}
func.func @maxima(%c: tensor<2xi1>, %x: !t, %image: tensor<1x1x1xf32>) -> (tensor<f32>, tensor<1x1x1xf32>) {
  // expected-remark @below {{the constant does not fit f16}}
  %mask = arith.constant dense<-1.0e9> : !t
  %start = arith.constant dense<0xFF800000> : tensor<f32>
  %masked = arith.select %c, %x, %mask : tensor<2xi1>, !t
  %row = linalg.reduce { arith.maximumf } ins(%masked : !t) outs(%start : tensor<f32>) dimensions = [0]

  // expected-remark @below {{the constant does not fit f16}}
  %lowest = arith.constant -3.4e38 : f32
  %padded = tensor.pad %image low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %lowest : f32
  } : tensor<1x1x1xf32> to tensor<1x2x1xf32>
  %init = tensor.splat %lowest : tensor<1x1x1xf32>
  %window = tensor.empty() : !t
  %pooled = linalg.pooling_nwc_max ins(%padded, %window : tensor<1x2x1xf32>, !t)
      outs(%init : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %row, %pooled : tensor<f32>, tensor<1x1x1xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
