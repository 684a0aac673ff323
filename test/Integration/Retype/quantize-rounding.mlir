// Ties go to even, and the rest saturates, at run time and in constants alike.
// RUN: %interpret %s --test-transform-dialect-erase-schedule -o %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: cat %t | %execute | FileCheck %s

!t = tensor<8xf32>

// IR: func.func @pass(%{{.*}}: tensor<8xi8> {scalpel.scale = 5.000000e-01 : f64, scalpel.zero_point = 3 : i64})
// IR-SAME: -> (tensor<8xi8> {scalpel.scale = 5.000000e-01 : f64, scalpel.zero_point = 3 : i64},
// IR: arith.constant dense<[3, 5, 5, 1, 3, 127, -128, 3]> : tensor<8xi8>
func.func @pass(%x: !t) -> (!t, !t) {
  %c = arith.constant dense<[0.25, 0.75, 1.25, -0.75, 0.0, 100.0, -100.0, 0x7FC00000]> : !t
  return %x, %c : !t, !t
}

func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %x = arith.constant dense<[0.25, 0.75, 1.25, -0.75, 0.0, 100.0, -100.0, 0x7FC00000]> : !t
  %r:2 = call @pass(%x) : (!t) -> (!t, !t)
  // CHECK-COUNT-2: [0, 1, 1, -1, 0, 62, -65.5, 0]
  %u = tensor.cast %r#0 : !t to tensor<*xf32>
  call @printMemrefF32(%u) : (tensor<*xf32>) -> ()
  %v = tensor.cast %r#1 : !t to tensor<*xf32>
  call @printMemrefF32(%v) : (tensor<*xf32>) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "pass"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to i8 {scale = 0.5, zero_point = 3} : (!op) -> !op
    transform.yield
  }
}
