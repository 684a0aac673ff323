// With their headroom, the ranges give scales that make the results exact.
// RUN: %interpret %s --test-transform-dialect-erase-schedule -o %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: cat %t | %execute | FileCheck %s

// The channels of flat weights are found behind a reshape and a transpose. One
// is all zero, and still adds its bias.
// IR-LABEL: func.func @linear(
// IR-SAME: tensor<1x2xi8> {scalpel.range = [-44, 160], scalpel.scale = 1.000000e+00 : f64, scalpel.zero_point = -73 : i64}
// IR: arith.constant dense<[127, -2, 0, 0, 64, 127]> : tensor<6xi8>
// IR: arith.constant dense<[1, 7, -128]> : tensor<3xi32>
// IR: linalg.quantized_matmul {{.*}} -> tensor<1x3xi32>
func.func @linear(%x: tensor<1x2xf32> {scalpel.range = [-44, 160]}) -> tensor<1x3xf32> {
  %flat = arith.constant dense<[127.0, -2.0, 0.0, 0.0, 1.0, 1.984375]> : tensor<6xf32>
  %bias = arith.constant dense<[1.0, 7.0, -2.0]> : tensor<3xf32>
  %w = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xf32> into tensor<3x2xf32>
  %e = tensor.empty() : tensor<2x3xf32>
  %t = linalg.transpose ins(%w : tensor<3x2xf32>) outs(%e : tensor<2x3xf32>) permutation = [1, 0]
  %o = tensor.empty() : tensor<1x3xf32>
  %init = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%o : tensor<1x3xf32>) dimensions = [0]
  %y = linalg.matmul {scalpel.range = [-102.4, 101.6]} ins(%x, %t : tensor<1x2xf32>, tensor<2x3xf32>)
      outs(%init : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %y : tensor<1x3xf32>
}

// Padding is the zero point, and a pool's padding the least integer. The grid
// covers only what the pool returns.
// IR-LABEL: func.func @padded(
// IR-SAME: -> (tensor<1x1x2x1xi8> {scalpel.scale = 1.000000e+00 : f64, scalpel.zero_point = -128 : i64})
// IR: linalg.conv_2d_nhwc_hwcf_q {{.*}} -> tensor<1x1x3x1xi32>
// IR: linalg.pooling_nhwc_max {{.*}} -> tensor<1x1x2x1xi8>
func.func @padded(%x: tensor<1x1x2x1xf32> {scalpel.range = [-44, 160]}) -> tensor<1x1x2x1xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %w = arith.constant dense<[[[[127.0]], [[-3.0]]]]> : tensor<1x2x1x1xf32>
  %p = tensor.pad %x low[0, 0, 1, 0] high[0, 0, 1, 0] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %zero : f32
  } : tensor<1x1x2x1xf32> to tensor<1x1x4x1xf32>
  %init = arith.constant dense<0.0> : tensor<1x1x3x1xf32>
  %conv = linalg.conv_2d_nhwc_hwcf {scalpel.range = [-5000, 204]} ins(%p, %w : tensor<1x1x4x1xf32>, tensor<1x2x1x1xf32>)
      outs(%init : tensor<1x1x3x1xf32>) -> tensor<1x1x3x1xf32>
  %q = tensor.pad %conv low[0, 0, 1, 0] high[0, 0, 0, 0] {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %lowest : f32
  } {scalpel.range = [0xFFF0000000000000 : f64, 204]} : tensor<1x1x3x1xf32> to tensor<1x1x4x1xf32>
  %window = tensor.empty() : tensor<1x2xf32>
  %e = tensor.empty() : tensor<1x1x2x1xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%e : tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  %y = linalg.pooling_nhwc_max {strides = dense<[1, 2]> : tensor<2xi64>, scalpel.range = [3, 204]}
      ins(%q, %window : tensor<1x1x4x1xf32>, tensor<1x2xf32>) outs(%start : tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  return %y : tensor<1x1x2x1xf32>
}

// No named op takes zero points for a dot product, and this one overflows i32.
// IR-LABEL: func.func @long(
// IR: linalg.generic {{.*}} ins({{.*}}xi8>, tensor<?xi8>) outs(%{{.*}} : tensor<i64>)
func.func @long(%x: tensor<?xf32> {scalpel.range = [0, 204]}) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %y = linalg.dot {scalpel.range = [0, 3409182720]} ins(%x, %x : tensor<?xf32>, tensor<?xf32>)
      outs(%zero : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %x = arith.constant dense<[[1.0, 64.0]]> : tensor<1x2xf32>
  %l = call @linear(%x) : (tensor<1x2xf32>) -> tensor<1x3xf32>
  // CHECK: [0, 7, 126]
  %lu = tensor.cast %l : tensor<1x3xf32> to tensor<*xf32>
  call @printMemrefF32(%lu) : (tensor<*xf32>) -> ()

  %image = arith.constant dense<[[[[-1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
  %p = call @padded(%image) : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  // CHECK: [3],
  // CHECK-NEXT: [254]
  %pu = tensor.cast %p : tensor<1x1x2x1xf32> to tensor<*xf32>
  call @printMemrefF32(%pu) : (tensor<*xf32>) -> ()

  %row = arith.constant dense<255.0> : tensor<65536xf32>
  %dynamic = tensor.cast %row : tensor<65536xf32> to tensor<?xf32>
  %d = call @long(%dynamic) : (tensor<?xf32>) -> tensor<f32>
  // CHECK: [4.26148e+09]
  %du = tensor.cast %d : tensor<f32> to tensor<*xf32>
  call @printMemrefF32(%du) : (tensor<*xf32>) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "linear"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to i8 : (!op) -> !op
    %f1 = transform.structured.match attributes {sym_name = "padded"} in %root : (!op) -> !op
    transform.retype_function_tensors %f1 from f32 to i8 : (!op) -> !op
    %f2 = transform.structured.match attributes {sym_name = "long"} in %root : (!op) -> !op
    transform.retype_function_tensors %f2 from f32 to i8 : (!op) -> !op
    transform.yield
  }
}
