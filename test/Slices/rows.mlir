// A tile that is updated twice in a row loses its outer slices, whichever of
// the row's ops is named.
// RUN: sed 's/LINE/20/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/21/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/23/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/25/' %s | %interpret | FileCheck %s
// RUN: sed 's/LINE/27/' %s | %interpret | FileCheck %s

// CHECK-LABEL: func @row
// CHECK-NEXT: %[[A:.*]] = tensor.extract_slice %arg0[%arg1, 1] [1, 2] [1, 1] : tensor<4x8xf32> to tensor<2xf32>
// CHECK-NEXT: %[[B:.*]] = linalg.exp ins(%[[A]]
// CHECK-NEXT: %[[C:.*]] = tensor.insert_slice %[[B]] into %arg0[%arg1, 1] [1, 2] [1, 1]
// CHECK-NEXT: %[[OFFSET:.*]] = affine.apply #map(%arg2)
// CHECK-NEXT: %[[D:.*]] = tensor.extract_slice %[[C]][%arg1, %[[OFFSET]]] [1, 2] [1, 1]
// CHECK-NEXT: %[[E:.*]] = linalg.log ins(%[[D]]
// CHECK-NEXT: %[[F:.*]] = tensor.insert_slice %[[E]] into %[[C]][%arg1, %[[OFFSET]]] [1, 2] [1, 1]
// CHECK-SAME: {keep} : tensor<2xf32> into tensor<4x8xf32>
// CHECK-NEXT: return %[[F]]
func.func @row(%t: tensor<4x8xf32>, %i: index, %j: index) -> tensor<4x8xf32> {
  %tile = tensor.extract_slice %t[%i, 1] [1, 4] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
  %a = tensor.extract_slice %tile[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %b = linalg.exp ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %c = tensor.insert_slice %b into %tile[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %d = tensor.extract_slice %c[%j] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %e = linalg.log ins(%d : tensor<2xf32>) outs(%d : tensor<2xf32>) -> tensor<2xf32>
  %f = tensor.insert_slice %e into %c[%j] [2] [1] {keep} : tensor<2xf32> into tensor<4xf32>
  %g = tensor.insert_slice %f into %t[%i, 1] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
  return %g : tensor<4x8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.match_location %root {line = LINE} : (!op) -> !op
    transform.merge_consecutive_slices %op : (!op) -> !op
    transform.yield
  }
}
