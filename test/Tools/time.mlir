// RUN: scalpel-opt %s --linalg-fuse-elementwise-ops --time -o %t 2>&1 | FileCheck %s
// CHECK: function run time allocations copies
// CHECK-NEXT: @f {{[0-9.]+ [nmu]?s -> [0-9.]+ [nmu]?s}} 2 -> 1 0 -> 0

// RUN: scalpel-opt %s --check --time -o %t 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: function largest error verdict run time allocations copies
// BOTH-NEXT: @f 0 same {{.*}} 2 -> 2 0 -> 0

// RUN: not scalpel-opt %s --time --lowering=cse 2>&1 | FileCheck %s --check-prefix=FAULT
// FAULT: error: @f could not be timed before the rewrite: {{.+}}

#id = affine_map<(i) -> (i)>
#map = {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
func.func @f(%x: tensor<8xf32>) -> tensor<8xf64> {
  %e = tensor.empty() : tensor<8xf32>
  %0 = linalg.generic #map ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  %w = tensor.empty() : tensor<8xf64>
  %1 = linalg.generic #map ins(%0 : tensor<8xf32>) outs(%w : tensor<8xf64>) {
  ^bb0(%a: f32, %out: f64):
    %n = arith.extf %a : f32 to f64
    linalg.yield %n : f64
  } -> tensor<8xf64>
  return %1 : tensor<8xf64>
}
