// RUN: scalpel-opt %s --script=merge-slices --explain -o %t 2>&1 | FileCheck %s
// RUN: scalpel-opt %s --script=merge-slices 2>&1 | diff %t -

func.func @chain(%t: tensor<16xf32>) -> tensor<2xf32> {
  %0 = tensor.extract_slice %t[1] [8] [1] : tensor<16xf32> to tensor<8xf32>
  // CHECK: explain.mlir:[[#@LINE+2]]:8: remark: rewritten: {{.+}}
  // CHECK-NEXT: %1 = tensor.extract_slice %0[2]
  %1 = tensor.extract_slice %0[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

func.func @partial(%s: tensor<2xf32>, %m: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.insert_slice %s into %m[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  // CHECK: explain.mlir:[[#@LINE+1]]:8: remark: left alone: {{.*}}does not cover
  %1 = tensor.insert_slice %0 into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}
// CHECK: merge_consecutive_slices: 1 rewritten, {{[1-9]}} left alone
// CHECK-NOT: {{.}}

// RUN: scalpel-opt %s --script=fold-casts --explain -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NONE
// NONE: 0 rewritten, 0 left alone

// RUN: not scalpel-opt %s --explain --remarks-filter=scalpel 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BOTH
// BOTH: error: --explain and --remarks-filter both take over the remarks
