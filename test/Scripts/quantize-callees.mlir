// RUN: scalpel-opt %s --script=quantize-i8 --check --rtol=0.05 \
// RUN:   | FileCheck %s --implicit-check-not=linalg.matmul

// A line stands for the function around it. The other caller stays in f32, and
// an input for it is no error.
// RUN: scalpel-opt %s --script=quantize-i8 --at=%(line+15) --check --rtol=0.05 \
// RUN:   --input='@other:0=uniform(0, 1)' \
// RUN:   | FileCheck %s --implicit-check-not=linalg.matmul --check-prefixes=CHECK,ONE

// CHECK: @layer(%arg0: tensor<4x8xi8>
// CHECK: linalg.quantized_matmul
func.func private @layer(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> tensor<4x8xf32> {
  %zero = arith.constant dense<0.0> : tensor<4x8xf32>
  %y = linalg.matmul ins(%x, %w : tensor<4x8xf32>, tensor<8x8xf32>) outs(%zero : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// CHECK: @forward(%arg0: tensor<4x8xi8>
func.func @forward(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> tensor<4x8xf32> {
  // The target.
  %y = call @layer(%x, %w) : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// ONE: @other(%arg0: tensor<4x8xf32>
func.func @other(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> tensor<4x8xf32> {
  %y = call @layer(%x, %w) : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}
