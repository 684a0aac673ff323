// RUN: %interpret %s --test-transform-dialect-erase-schedule -o %t
// RUN: FileCheck %s --check-prefix=IR --implicit-check-not=arith.extf < %t
// RUN: mlir-opt %t --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor))' \
// RUN:   | %execute | FileCheck %s

!m = tensor<1x2x2xf32>

// IR: tosa.clamp {{.*}} {max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16}
// IR: tosa.add {{.*}} -> tensor<1x2x2xf16>
// IR: tosa.matmul {{.*}} : (tensor<1x2x2xf16>, tensor<1x2x2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2xf32>
// IR-NEXT: tosa.reduce_sum {{.*}} -> tensor<1x2x1xf32>
// IR-NEXT: tosa.cast {{.*}} -> tensor<1x2x1xf16>
func.func @forward(%x: !m) -> tensor<1x2x1xf32> {
  %w = "tosa.const"() <{values = dense<[[[1.0, -2.0], [0.5, 4.0]]]> : !m}> : () -> !m
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %relu = tosa.clamp %x {min_val = 0.0 : f32, max_val = 3.40282347E+38 : f32} : (!m) -> !m
  %residual = tosa.add %relu, %x : (!m, !m) -> !m
  %product = tosa.matmul %residual, %w, %zp, %zp : (!m, !m, tensor<1xf32>, tensor<1xf32>) -> !m
  %sum = tosa.reduce_sum %product {axis = 2 : i32} : (!m) -> tensor<1x2x1xf32>
  return %sum : tensor<1x2x1xf32>
}

func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %x = "tosa.const"() <{values = dense<[[[1.0, -2.0], [3.0, 1.0]]]> : !m}> : () -> !m
  %y = call @forward(%x) : (!m) -> tensor<1x2x1xf32>
  %same = tosa.identity %y : (tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  // CHECK: [-11],
  // CHECK-NEXT: [3]
  %u = tensor.cast %same : tensor<1x2x1xf32> to tensor<*xf32>
  call @printMemrefF32(%u) : (tensor<*xf32>) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "forward"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
