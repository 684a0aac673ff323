// RUN: %interpret %s --verify-diagnostics --remarks-filter-missed=scalpel -o %t
// RUN: FileCheck %s < %t
// RUN: grep -v calibrate_ranges %t | %opt -o %t.retype
// RUN: %interpret %t.retype | diff %t.retype -

!t = tensor<2x2xf32>

// CHECK-LABEL: func.func private @layer({{.*}}xf32> {{.*}} -> tensor<2x2xf32>
// expected-remark @below {{argument #0 stays f32: its calls differ too much in size to share a scale}}
// expected-remark @below {{result #0 stays f32}}
// expected-remark @below {{has no tensor of f32 that can become i8}}
func.func private @layer(%x: !t) -> !t {
  %weights = arith.constant dense<[[0.9, -0.2], [0.1, 0.8]]> : !t
  %zeros = arith.constant dense<0.0> : !t
  // expected-remark @below {{an operand differs too much in size from call to call}}
  %sums = linalg.matmul ins(%x, %weights : !t, !t) outs(%zeros : !t) -> !t
  %y = arith.maximumf %sums, %zeros : !t
  return %y : !t
}

// CHECK-LABEL: func.func @large_then_small({{.*}}xi8>
func.func @large_then_small(%x: !t) -> !t {
  %up = arith.constant dense<250.0> : !t
  %down = arith.constant dense<0.004> : !t
  %large = arith.mulf %x, %up : !t
  %first = call @layer(%large) : (!t) -> !t
  %small = arith.mulf %first, %down : !t
  %second = call @layer(%small) : (!t) -> !t
  return %second : !t
}

// The loop carries floats, whose range is that of what enters and is yielded.
// CHECK-LABEL: func.func @residual_loop
// CHECK: linalg.quantized_matmul
func.func @residual_loop(%x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %weights = arith.constant dense<[[0.3, -0.2], [0.1, 0.4]]> : !t
  %zeros = arith.constant dense<0.0> : !t
  %y = scf.for %i = %c0 to %c4 step %c1 iter_args(%stream = %x) -> !t {
    %layer = linalg.matmul ins(%stream, %weights : !t, !t) outs(%zeros : !t) -> !t
    %next = arith.addf %layer, %stream : !t
    scf.yield %next : !t
  }
  return %y : !t
}

// A second quantizing leaves the sum of a public recursion alone too.
// CHECK-LABEL: func.func @recursion(%arg0: tensor<2x2xf32> {{.*}} %arg1: tensor<2x2xi8>
// expected-remark @below {{argument #0 stays f32: a loop carries a sum through it}}
func.func @recursion(%sum: !t, %term: !t, %again: i1) -> !t {
  %false = arith.constant false
  %next = arith.addf %sum, %term : !t
  %y = scf.if %again -> !t {
    %later = func.call @recursion(%next, %term, %false) : (!t, !t, i1) -> !t
    scf.yield %later : !t
  } else {
    scf.yield %next : !t
  }
  return %y : !t
}

// -1 lies between two steps of the scale, and -7 is beyond them all.
func.func @sentinel(%x: tensor<4xf32>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %missing = arith.constant dense<-1.0> : tensor<4xf32>
  %missing64 = arith.constant dense<-1.0> : tensor<4xf64>
  %never = arith.constant dense<-7.0> : tensor<4xf32>
  %is = arith.cmpf oeq, %x, %missing : tensor<4xf32>
  %wide = arith.extf %x : tensor<4xf32> to tensor<4xf64>
  %isNot = arith.cmpf ogt, %wide, %missing64 : tensor<4xf64>
  %above = arith.cmpf ogt, %x, %never : tensor<4xf32>
  return %is, %isNot, %above : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// The same for -1 as an integer, and for a clamp's own bound.
func.func @written(%x: tensor<4xf32>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %whole = arith.constant dense<-1> : tensor<4xi64>
  %missing = arith.sitofp %whole : tensor<4xi64> to tensor<4xf32>
  %is = arith.cmpf oeq, %x, %missing : tensor<4xf32>
  %floor = arith.constant dense<0.3> : tensor<4xf32>
  %clamped = arith.maximumf %x, %floor : tensor<4xf32>
  %above = arith.cmpf ogt, %clamped, %floor : tensor<4xf32>
  %below = arith.cmpf olt, %clamped, %floor : tensor<4xf32>
  return %is, %above, %below : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func.func @vectors({{.*}}xi8>
// CHECK: vector.insert_strided_slice {{.*}} into vector<4xf32>
func.func @vectors(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %all = vector.transfer_read %x[%c0], %zero : tensor<4xf32>, vector<4xf32>
  %half = vector.extract_strided_slice %all {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %squares = arith.mulf %half, %half : vector<2xf32>
  %mixed = vector.insert_strided_slice %squares, %all {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
  %y = vector.transfer_write %mixed, %x[%c0] : vector<4xf32>, tensor<4xf32>
  return %y : tensor<4xf32>
}

// A guard stays above zero, and is no sentinel.
func.func @guard(%x: tensor<4xf32>) -> tensor<4xi1> {
  %least = arith.constant dense<1.0e-3> : tensor<4xf32>
  %y = arith.cmpf olt, %x, %least : tensor<4xf32>
  return %y : tensor<4xi1>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.calibrate_ranges %root {inputs = [
      "@sentinel:0=dense<[0.5, -1.0, 2.0, 2.5]>", "@written:0=dense<[0.5, -1.0, 2.0, 2.5]>",
      "@guard:0=dense<[0.0, 0.5, 1.0, 2.0]>"]} : (!op) -> !op
    transform.check_equivalence %root {rtol = 4.0e-2, inputs = [
      "@sentinel:0=dense<[0.5, -1.0, 2.0, 2.5]>", "@written:0=dense<[0.5, -1.0, 2.0, 2.5]>",
      "@guard:0=dense<[0.0, 0.5, 1.0, 2.0]>"]
    } : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %funcs from f32 to i8 : (!op) -> !op
    }
    transform.yield
  }
}
