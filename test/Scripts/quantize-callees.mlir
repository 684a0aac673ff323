// RUN: scalpel-opt %s --script=quantize-i8 --check --rtol=0.1 \
// RUN:   | FileCheck %s --implicit-check-not=linalg.matmul --check-prefixes=CHECK,ALL

// A line stands for the function around it. A callee that @other shares stays
// in f32, so @other computes exactly what it did; an input for it is no error.
// RUN: scalpel-opt %s --script=quantize-i8 --at=%(line+21) --check --rtol=0.1 --explain \
// RUN:   --input='@other:0=uniform(0, 9)' 2>&1 | FileCheck %s --check-prefixes=ONE,CHECK
// ONE: left alone: a function that is no target calls @shared too
// ONE: @other 0 same

// CHECK: @layer(%arg0: tensor<4x8xi8>
// CHECK: linalg.quantized_matmul
func.func private @layer(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> tensor<4x8xf32> {
  %zero = arith.constant dense<0.0> : tensor<4x8xf32>
  %y = linalg.matmul ins(%x, %w : tensor<4x8xf32>, tensor<8x8xf32>) outs(%zero : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// ALL: @shared(%arg0: tensor<4x8xi8>
func.func private @shared(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %y = arith.negf %x : tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// CHECK: @forward(%arg0: tensor<4x8xi8>
func.func @forward(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> tensor<4x8xf32> {
  %y = call @layer(%x, %w) : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
  %z = call @shared(%y) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %z : tensor<4x8xf32>
}

func.func @other(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %y = call @shared(%x) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}
