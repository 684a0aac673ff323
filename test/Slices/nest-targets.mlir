// Naming any op of a nest merges both of its ends.
// RUN: sed 's/LINE/13/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/14/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/15/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/16/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/17/' %s | %interpret | FileCheck %s

// CHECK-LABEL: func @nest
// CHECK-NEXT: %[[OFFSET:.*]] = affine.apply #map(%arg1, %arg2)
// CHECK-NEXT: extract_slice %arg0[%[[OFFSET]]] [2] [1]
// CHECK-NEXT: %[[NEW:.*]] = linalg.exp
func.func @nest(%t: tensor<8xf32>, %i: index, %j: index) -> tensor<8xf32> {
  %a = tensor.extract_slice %t[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[%j] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  %d = tensor.insert_slice %c into %a[%j] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %e = tensor.insert_slice %d into %t[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %e : tensor<8xf32>
}
// CHECK-NEXT: insert_slice %[[NEW]] into %arg0[%[[OFFSET]]] [2] [1]
// CHECK-NEXT: return

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.match_location %root {line = LINE} : (!op) -> !op
    transform.merge_consecutive_slices %op : (!op) -> !op
    transform.yield
  }
}
