// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// Each function fits its floats to the range of an integer, with a bound that
// bf16 would round up, or compares integers that it would round. The float inputs
// are exact in bf16, and so the results are the same.

!t = tensor<4xf32>

// CHECK-LABEL: func.func @saturate({{.*}}xbf16>)
func.func @saturate(%x: !t) -> tensor<4xi16> {
  %most = arith.constant 32767.0 : f32
  %empty = tensor.empty() : tensor<4xi16>
  %y = linalg.map ins(%x : !t) outs(%empty : tensor<4xi16>) (%in: f32, %out: i16) {
    %below = arith.minimumf %in, %most : f32
    %whole = arith.fptosi %below : f32 to i16
    linalg.yield %whole : i16
  }
  return %y : tensor<4xi16>
}

// CHECK-LABEL: func.func @pixels({{.*}}xbf16>)
func.func @pixels(%x: !t) -> tensor<4xi8> {
  %most = arith.constant dense<255.0> : !t
  %half = arith.constant dense<0.5> : !t
  %scaled = arith.mulf %x, %most : !t
  %raised = arith.addf %scaled, %half : !t
  %y = arith.fptoui %raised : !t to tensor<4xi8>
  return %y : tensor<4xi8>
}

// CHECK-LABEL: func.func @last_row({{.*}}xbf16>)
func.func @last_row(%x: !t) -> tensor<4xi32> {
  %row = tosa.clamp %x {min_val = 0.0 : f32, max_val = 999.0 : f32} : (!t) -> !t
  %empty = tensor.empty() : tensor<4xi32>
  %y = linalg.copy ins(%row : !t) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}

// CHECK-LABEL: func.func @cast_in_an_earlier_block({{.*}}xbf16>)
func.func @cast_in_an_earlier_block(%x: !t) -> tensor<4xi16> {
  cf.br ^scale
^cast:
  %y = arith.fptosi %scaled : !t to tensor<4xi16>
  return %y : tensor<4xi16>
^scale:
  %most = arith.constant dense<32767.0> : !t
  %scaled = arith.mulf %x, %most : !t
  cf.br ^cast
}

// CHECK-LABEL: func.func @positions(
func.func @positions(%at: tensor<4xi32>, %length: tensor<4xi32>) -> tensor<4xi1> {
  %a = arith.sitofp %at : tensor<4xi32> to !t
  %b = arith.sitofp %length : tensor<4xi32> to !t
  %y = arith.cmpf olt, %a, %b : !t
  return %y : tensor<4xi1>
}

// What leads up to those steps is narrow.
// CHECK-LABEL: func.func @residual(
// CHECK: arith.addf {{.*}} : tensor<4xbf16>
// CHECK: arith.minimumf {{.*}} : tensor<4xf32>
func.func @residual(%x: !t, %weights: tensor<4x4xf32>) -> tensor<4xi16> {
  %zero = arith.constant dense<0.0> : !t
  %most = arith.constant dense<32767.0> : !t
  %layer = linalg.matvec ins(%weights, %x : tensor<4x4xf32>, !t) outs(%zero : !t) -> !t
  %sum = arith.addf %x, %layer : !t
  %below = arith.minimumf %sum, %most : !t
  %y = arith.fptosi %below : !t to tensor<4xi16>
  return %y : tensor<4xi16>
}

// CHECK-LABEL: func.func @data_alone(
// CHECK-NOT: f32
// CHECK: return
func.func @data_alone(%x: !t) -> tensor<4xi32> {
  %twice = arith.addf %x, %x : !t
  %y = arith.fptosi %twice : !t to tensor<4xi32>
  return %y : tensor<4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 0.0, atol = 0.0, inputs = [
      "@saturate:0=dense<65536.0>", "@pixels:0=dense<1.0>", "@last_row:0=dense<2048.0>",
      "@cast_in_an_earlier_block:0=dense<1.0>", "@data_alone:0=dense<3.0>",
      "@positions:0=dense<3000>", "@positions:1=dense<3001>",
      "@residual:0=dense<8192.0>", "@residual:1=dense<1.0>"]
    } : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to bf16 : (!op) -> !op
    }
    transform.yield
  }
}
