// RUN: %interpret %s --verify-diagnostics --remarks-filter-missed=scalpel -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// A product in f32 would leave a residual of about 1e-7 for ever.

!t = tensor<2xf64>

// CHECK-LABEL: func.func @solve({{.*}}xf32>) -> tensor<2xf32>
// CHECK: linalg.matvec ins({{.*}} : tensor<2x2xf64>, tensor<2xf64>)
func.func @solve(%b: !t) -> !t {
  %tolerance = arith.constant 1.0e-20 : f64
  %a = arith.constant dense<[[1.1, -0.3], [-0.3, 0.9]]> : tensor<2x2xf64>
  %zeros = arith.constant dense<0.0> : !t
  %zero = arith.constant dense<0.0> : tensor<f64>
  // expected-remark @below {{the loop keeps f64: in f32 it might never reach its tolerance}}
  %y:2 = scf.while (%x = %zeros) : (!t) -> (!t, !t) {
    %product = linalg.matvec ins(%a, %x : tensor<2x2xf64>, !t) outs(%zeros : !t) -> !t
    %residual = arith.subf %b, %product : !t
    %square = linalg.dot ins(%residual, %residual : !t, !t) outs(%zero : tensor<f64>) -> tensor<f64>
    %error = tensor.extract %square[] : tensor<f64>
    %goesOn = arith.cmpf ogt, %error, %tolerance : f64
    scf.condition(%goesOn) %x, %residual : !t, !t
  } do {
  ^bb0(%x: !t, %residual: !t):
    %next = arith.addf %x, %residual : !t
    scf.yield %next : !t
  }
  return %y#0 : !t
}

// This one waits for a value to grow.
// CHECK-LABEL: func.func @grow
// CHECK: scf.while {{.*}} : (tensor<f32>) -> tensor<f32>
func.func @grow() -> tensor<f64> {
  %start = arith.constant dense<1.0e-9> : tensor<f64>
  %end = arith.constant 1.0e-6 : f64
  %y = scf.while (%x = %start) : (tensor<f64>) -> tensor<f64> {
    %now = tensor.extract %x[] : tensor<f64>
    %goesOn = arith.cmpf olt, %now, %end : f64
    scf.condition(%goesOn) %x : tensor<f64>
  } do {
  ^bb0(%x: tensor<f64>):
    %empty = tensor.empty() : tensor<f64>
    %next = linalg.fill ins(%end : f64) outs(%empty : tensor<f64>) -> tensor<f64>
    scf.yield %next : tensor<f64>
  }
  return %y : tensor<f64>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.check_equivalence %root {rtol = 1.0e-6} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %solve = transform.structured.match ops{["func.func"]} in %f : (!op) -> !op
      transform.retype_function_tensors %solve from f64 to f32 : (!op) -> !op
    }
    transform.yield
  }
}
