// RUN: %interpret %s --remarks-filter=scalpel -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t
// A second application changes nothing.
// RUN: %interpret %t | diff %t -

// f16 has steps of 0.5 near 1000, which wipes out what is added to it.

// REMARK: kept 2 of 3 ops in f32
// REMARK: 'arith.addf' stays f32: it has {{[45][0-9]}}% of the error
// REMARK: 'arith.subf' stays f32: it has {{[45][0-9]}}% of the error

// CHECK-LABEL: func @f(%arg0: tensor<8xf16>, %arg1: tensor<8xf16>) -> (tensor<8xf16>, tensor<8xf16>)
// CHECK: arith.addf {{.*}} {returned, scalpel.kept} : tensor<8xf32>
// CHECK-NEXT: arith.subf {{.*}} {returned, scalpel.kept} : tensor<8xf32>
// CHECK: arith.negf {{[^{]*}} : tensor<8xf16>
!op = !transform.any_op
func.func @f(%x: tensor<8xf32>, %z: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %thousand = arith.constant dense<1000.0> : tensor<8xf32>
  %big = arith.addf %x, %thousand : tensor<8xf32>
  %back = arith.subf %big, %thousand : tensor<8xf32>
  %y = arith.negf %z : tensor<8xf32>
  return %back, %y : tensor<8xf32>, tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %kept = transform.retype_within_tolerance %root from f32 to f16 {rtol = 1.0e-2} : (!op) -> !op
    transform.annotate %kept "returned" : !op
    transform.yield
  }
}
