// RUN: rm -rf %t && mkdir %t && cd %t && %python %root/test/Execution/Inputs/write_npy.py
// RUN: %interpret --split-input-file --verify-diagnostics %s | FileCheck %s

// One sample, big-endian and in Fortran order.
!op = !transform.any_op
// CHECK-LABEL: func @f
// CHECK-SAME: scalpel.range = [1.000000e+00, 4.000000e+00]
// CHECK-NEXT: tensor.extract_slice {{.*}} {scalpel.range = [1.000000e+00, 2.000000e+00]}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2xf32> {
  %row = tensor.extract_slice %x[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %row : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %calibrated = transform.calibrate_ranges %root {inputs = ["one.npy"]} : (!op) -> !op
    transform.yield
  }
}

// -----

// A file with one more dimension holds many samples.
!op = !transform.any_op
// CHECK-LABEL: func @f
// CHECK-SAME: scalpel.range = [-7.000000e+00, 9.000000e+00]
// CHECK-NEXT: tensor.extract_slice {{.*}} {scalpel.range = [-7.000000e+00, 2.000000e+00]}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2xf32> {
  %row = tensor.extract_slice %x[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %row : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %calibrated = transform.calibrate_ranges %root {inputs = ["stack.npy"]} : (!op) -> !op
    transform.yield
  }
}

// -----

// So does one with more rows than the batch.
!op = !transform.any_op
// CHECK-LABEL: func @f
// CHECK-SAME: scalpel.range = [-7.000000e+00, 9.000000e+00]
// CHECK-NEXT: tensor.extract_slice {{.*}} {scalpel.range = [-7.000000e+00, 2.000000e+00]}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2xf32> {
  %row = tensor.extract_slice %x[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %row : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %calibrated = transform.calibrate_ranges %root {inputs = ["rows.npy"]} : (!op) -> !op
    transform.yield
  }
}

// -----

// A narrow type takes a file of f32.
!op = !transform.any_op
// CHECK-LABEL: func @narrow
// CHECK-SAME: scalpel.range = [-7.000000e+00, 9.000000e+00]
func.func @narrow(%x: tensor<?x2xbf16>) -> tensor<?x2xbf16> {
  return %x : tensor<?x2xbf16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %calibrated = transform.calibrate_ranges %root {inputs = ["stack.npy"]} : (!op) -> !op
    transform.yield
  }
}

// -----

// Random floats fill [-1, 1), also where rounding would reach 1. Inputs go to the functions that they name.
!op = !transform.any_op
// CHECK-LABEL: func @random
// CHECK-SAME: scalpel.range = [-1.000000e+00, 0.99609375]
func.func @random(%x: tensor<100xbf16>) -> tensor<100xbf16> {
  return %x : tensor<100xbf16>
}
// CHECK-LABEL: func @interval
// CHECK-SAME: scalpel.range = [8.000000e+00, 9.937500e+00]
func.func @interval(%x: tensor<?xbf16>) -> tensor<?xbf16> {
  return %x : tensor<?xbf16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %calibrated = transform.calibrate_ranges %root {inputs = ["@interval:0=100 uniform(8, 10)"]} : (!op) -> !op
    transform.yield
  }
}

// -----

// A callee sees only what its callers pass, and an old range is replaced. Constants get none.
!op = !transform.any_op
// CHECK-LABEL: func private @square
// CHECK-SAME: scalpel.range = [-3.000000e+00, 1.000000e+01]
// CHECK-SAME: attributes {returned}
// CHECK-NEXT: arith.mulf {{.*}} {scalpel.range = [4.000000e+00, 1.000000e+02]}
func.func private @square(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = arith.mulf %x, %x {scalpel.range = [-500.0, 500.0]} : tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func private @declared(tensor<2xf32>)
// CHECK-LABEL: func @first
// CHECK-NEXT: arith.constant dense<{{.*}}> : tensor<2xf32>
// CHECK-NEXT: call {{.*}} {scalpel.range = [4.000000e+00, 9.000000e+00]}
func.func @first() -> tensor<2xf32> {
  %c = arith.constant dense<[-3.0, 2.0]> : tensor<2xf32>
  %y = call @square(%c) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func @second() -> tensor<2xf32> {
  %c = arith.constant dense<10.0> : tensor<2xf32>
  %y = call @square(%c) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %calibrated = transform.calibrate_ranges %funcs : (!op) -> !op
    transform.annotate %calibrated "returned" : !op
    transform.yield
  }
}

// -----

// A range covers every iteration, but not the part of a tensor that is yet to be written.
!op = !transform.any_op
// CHECK-LABEL: func @tiles
// CHECK: tensor.extract_slice {{.*}} {scalpel.range = [2.000000e+00, 5.000000e+00]}
// CHECK: tensor.insert_slice {{.*}} {scalpel.range = [2.000000e+00, 5.000000e+00]}
// CHECK: } {scalpel.range = [2.000000e+00, 5.000000e+00]}
func.func @tiles(%x: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty() : tensor<3xf32>
  %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%whole = %empty) -> tensor<3xf32> {
    %tile = tensor.extract_slice %x[%i] [1] [1] : tensor<3xf32> to tensor<1xf32>
    %next = tensor.insert_slice %tile into %whole[%i] [1] [1] : tensor<1xf32> into tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %y : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %calibrated = transform.calibrate_ranges %root {inputs = ["dense<[2.0, 5.0, 3.0]>"]} : (!op) -> !op
    transform.yield
  }
}

// -----

// What is not finite is recorded as it is, and what never had an element gets no range,
// unless its type says that it cannot.
!op = !transform.any_op
// CHECK-LABEL: func @odd
// CHECK-SAME: tensor<0xf32> {scalpel.range = [0.000000e+00, 0.000000e+00]}, %arg2: tensor<?xf32>)
// CHECK-NEXT: math.log {{.*}} {scalpel.range = [0xFFF0000000000000 : f64, 0.000000e+00]}
// CHECK-NEXT: arith.divf {{.*}} {scalpel.range = [0x{{[7F]}}FF8000000000000 : f64, 0x{{[7F]}}FF8000000000000 : f64]}
func.func @odd(%x: tensor<2xf32>, %none: tensor<0xf32>, %unseen: tensor<?xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %log = math.log %x : tensor<2xf32>
  %nan = arith.divf %x, %x : tensor<2xf32>
  return %log, %nan : tensor<2xf32>, tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %calibrated = transform.calibrate_ranges %root {inputs = ["dense<[0.0, 1.0]>", dense<> : tensor<0xf32>, dense<> : tensor<0xf32>]} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
// expected-note @below {{in the payload here}}
func.func @g(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@g could not be run: argument 0 (tensor<?xf32>) needs a shape}}
    %calibrated = transform.calibrate_ranges %root : (!op) -> !op
    transform.yield
  }
}
