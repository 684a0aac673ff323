// RUN: %interpret %s --test-transform-dialect-erase-schedule -o %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: cat %t | %execute | FileCheck %s

// IR: func.func @misfits({{.*}}xf16>) -> (tensor<2xf16>, tensor<2xf16>, tensor<2xf16>)
func.func @misfits(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %mask = arith.constant dense<-1.0e30> : tensor<2xf32>
  %eps = arith.constant dense<1.0e-12> : tensor<2xf32>
  %floor = arith.constant dense<0xFF800000> : tensor<2xf32>
  %masked = arith.addf %x, %mask : tensor<2xf32>
  %shifted = arith.subf %masked, %mask : tensor<2xf32>
  %den = arith.addf %x, %eps : tensor<2xf32>
  %ratio = arith.divf %x, %den : tensor<2xf32>
  %top = arith.maximumf %x, %floor : tensor<2xf32>
  return %shifted, %ratio, %top : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// A misfit can come from a caller, and can be among ordinary weights.
// IR: func.func @divide(%{{.*}}: tensor<2xf16>, %{{.*}}: tensor<2xf32>) -> tensor<2xf16>
func.func @divide(%x: tensor<2xf32>, %by: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.divf %x, %by : tensor<2xf32>
  return %y : tensor<2xf32>
}

// The square of 300 is beyond f16.
// IR: func.func @norm({{.*}}xf16>) -> tensor<2xf16>
func.func @norm(%x: tensor<2xf32>) -> tensor<2xf32> {
  %square = arith.mulf %x, %x : tensor<2xf32>
  %one = arith.constant dense<1.0> : tensor<2xf32>
  %sum = arith.addf %square, %one : tensor<2xf32>
  %root = math.sqrt %sum : tensor<2xf32>
  return %root : tensor<2xf32>
}

// So is exp(20).
func.func @sigmoid(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = arith.constant dense<1.0> : tensor<2xf32>
  %e = math.exp %x : tensor<2xf32>
  %sum = arith.addf %e, %one : tensor<2xf32>
  %y = arith.divf %e, %sum : tensor<2xf32>
  return %y : tensor<2xf32>
}

// IR: func.func @unranked({{.*}}tensor<*xf16>) -> tensor<*xf16>
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}

func.func private @printMemrefF32(tensor<*xf32>)
func.func @print(%x: tensor<2xf32>) {
  %u = tensor.cast %x : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%u) : (tensor<*xf32>) -> ()
  return
}

func.func @main() {
  %x = arith.constant dense<[0.0, 1.0]> : tensor<2xf32>
  %r:3 = call @misfits(%x) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  // CHECK: [0, 0]
  call @print(%r#0) : (tensor<2xf32>) -> ()
  // CHECK: [0, 1]
  call @print(%r#1) : (tensor<2xf32>) -> ()
  // CHECK: [0, 1]
  call @print(%r#2) : (tensor<2xf32>) -> ()

  %by = arith.constant dense<[1.0e-10, 4.0]> : tensor<2xf32>
  %q = call @divide(%x, %by) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // CHECK: [0, 0.25]
  call @print(%q) : (tensor<2xf32>) -> ()

  %large = arith.constant dense<[300.0, 0.0]> : tensor<2xf32>
  %n = call @norm(%large) : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: [300, 1]
  call @print(%n) : (tensor<2xf32>) -> ()

  %logits = arith.constant dense<[20.0, 0.0]> : tensor<2xf32>
  %s = call @sigmoid(%logits) : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: [1, 0.5]
  call @print(%s) : (tensor<2xf32>) -> ()

  %m = arith.constant dense<[[1.0, 2049.0, 2051.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %u = tensor.cast %m : tensor<2x3xf32> to tensor<*xf32>
  %v = call @unranked(%u) : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: [1, 2048, 2052],
  // CHECK-NEXT: [4, 5, 6]
  call @printMemrefF32(%v) : (tensor<*xf32>) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "misfits"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    %f1 = transform.structured.match attributes {sym_name = "divide"} in %root : (!op) -> !op
    transform.retype_function_tensors %f1 from f32 to f16 : (!op) -> !op
    %f2 = transform.structured.match attributes {sym_name = "norm"} in %root : (!op) -> !op
    transform.retype_function_tensors %f2 from f32 to f16 : (!op) -> !op
    %f3 = transform.structured.match attributes {sym_name = "unranked"} in %root : (!op) -> !op
    transform.retype_function_tensors %f3 from f32 to f16 : (!op) -> !op
    %f4 = transform.structured.match attributes {sym_name = "sigmoid"} in %root : (!op) -> !op
    transform.retype_function_tensors %f4 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
