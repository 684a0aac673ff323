// RUN: %merge-slices %s --mlir-print-local-scope | FileCheck %s --implicit-check-not='_slice %'

// CHECK-LABEL: func @dynamic_strides
// CHECK-SAME: (%[[T:[a-z0-9]+]]: tensor<?xf32>, %[[O:[a-z0-9]+]]: index, %[[P:[a-z0-9]+]]: index, %[[S:[a-z0-9]+]]: index, %[[N:[a-z0-9]+]]: index)
// CHECK: %[[PS:.*]] = arith.muli %[[P]], %[[S]]
// CHECK: %[[OFFSET:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[O]], %[[PS]])
// CHECK: %[[STEP:.*]] = affine.apply affine_map<(d0) -> (d0 * 3)>(%[[S]])
// CHECK: extract_slice %[[T]][%[[OFFSET]]] [2] [%[[STEP]]]
func.func @dynamic_strides(%t: tensor<?xf32>, %o: index, %p: index, %s: index, %n: index) -> tensor<2xf32> {
  %a = tensor.extract_slice %t[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %b = tensor.extract_slice %a[%p] [2] [3] : tensor<?xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

// CHECK-LABEL: func @keeps_leading_unit_dim
// CHECK: extract_slice %arg0[2, 2, 1] [1, %c3, 1] [1, 1, 1] : tensor<3x6x2xf32> to tensor<1x?xf32>
func.func @keeps_leading_unit_dim(%cube: tensor<3x6x2xf32>) -> tensor<1x?xf32> {
  %n = arith.constant 3 : index
  %a = tensor.extract_slice %cube[1, 1, 0] [2, 5, 2] [1, 1, 1] : tensor<3x6x2xf32> to tensor<2x5x2xf32>
  %b = tensor.extract_slice %a[1, 1, 1] [1, %n, 1] [1, 1, 1] : tensor<2x5x2xf32> to tensor<1x?xf32>
  return %b : tensor<1x?xf32>
}

// As one slice of 1x3x1 to 1x3, this would lower to the wrong elements.
// CHECK-LABEL: func @avoids_ambiguous_unit_dims
// CHECK: %[[ROW:.*]] = tensor.extract_slice %arg0[1, 0, 2] [1, 3, 1] [1, 1, 1] : tensor<2x3x4xf32> to tensor<3xf32>
// CHECK: tensor.expand_shape %[[ROW]] {{.*}} into tensor<1x3xf32>
func.func @avoids_ambiguous_unit_dims(%t: tensor<2x3x4xf32>) -> tensor<1x3xf32> {
  %a = tensor.extract_slice %t[0, 0, 2] [2, 3, 1] [1, 1, 1] : tensor<2x3x4xf32> to tensor<2x3xf32>
  %b = tensor.extract_slice %a[1, 0] [1, 3] [1, 1] : tensor<2x3xf32> to tensor<1x3xf32>
  return %b : tensor<1x3xf32>
}

// CHECK-LABEL: func @through_cast_to_rank_zero
// CHECK-NEXT: extract_slice %arg0[3] [1] [1] : tensor<8xf32> to tensor<f32>
// CHECK-NEXT: return
func.func @through_cast_to_rank_zero(%t: tensor<8xf32>) -> tensor<f32> {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %b = tensor.extract_slice %c[2] [1] [1] : tensor<?xf32> to tensor<f32>
  return %b : tensor<f32>
}

// An affine loop's variable is no valid symbol.
// CHECK-LABEL: func @into_affine_loop
// CHECK-NEXT: affine.for %[[I:[a-z0-9]+]] =
// CHECK-NEXT: %[[OFFSET:.*]] = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%[[I]])
// CHECK-NEXT: extract_slice %arg0[%[[OFFSET]]] [1] [1]
func.func private @use(tensor<1xf32>)
func.func @into_affine_loop(%t: tensor<8xf32>) {
  %a = tensor.extract_slice %t[1] [4] [2] : tensor<8xf32> to tensor<4xf32>
  affine.for %i = 0 to 4 {
    %b = tensor.extract_slice %a[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    func.call @use(%b) : (tensor<1xf32>) -> ()
  }
  return
}

// CHECK-LABEL: func @size_query_does_not_keep_producer
// CHECK-NEXT: extract_slice %arg0[3] [%arg1] [1]
// CHECK-NEXT: return
func.func @size_query_does_not_keep_producer(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %t[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  %b = tensor.extract_slice %a[2] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  return %b : tensor<?xf32>
}

// CHECK-LABEL: func @poison_is_unknown
// CHECK: %[[POISON:.*]] = ub.poison
// CHECK: %[[OFFSET:.*]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[POISON]])
// CHECK: extract_slice %arg0[%[[OFFSET]]] [2] [1]
func.func @poison_is_unknown(%t: tensor<8xf32>) -> tensor<2xf32> {
  %p = ub.poison : index
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[%p] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

// CHECK-LABEL: func @shared_encoding
// CHECK-NEXT: extract_slice %arg0[3] [2] [1] : tensor<8xf32, "banked"> to tensor<2xf32, "banked">
func.func @shared_encoding(%t: tensor<8xf32, "banked">) -> tensor<2xf32, "banked"> {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32, "banked"> to tensor<4xf32, "banked">
  %b = tensor.extract_slice %a[2] [2] [1] : tensor<4xf32, "banked"> to tensor<2xf32, "banked">
  return %b : tensor<2xf32, "banked">
}

// CHECK-LABEL: func @inside_insert_drops_more
// CHECK-NEXT: extract_slice %arg0[1, 2] [3, 1] [1, 1] : tensor<5x3xf32> to tensor<3xf32>
func.func @inside_insert_drops_more(%mat: tensor<5x3xf32>, %box: tensor<1x5x3xf32>) -> tensor<3xf32> {
  %a = tensor.insert_slice %mat into %box[0, 0, 0] [1, 5, 3] [1, 1, 1] : tensor<5x3xf32> into tensor<1x5x3xf32>
  %b = tensor.extract_slice %a[0, 1, 2] [1, 3, 1] [1, 1, 1] : tensor<1x5x3xf32> to tensor<3xf32>
  return %b : tensor<3xf32>
}

// CHECK-LABEL: func @inside_insert_by_value_bounds
// CHECK: scf.for %[[I:[a-z0-9]+]] =
// CHECK-NEXT: extract_slice %arg0[%[[I]]] [1] [1] : tensor<4xf32>
func.func @inside_insert_by_value_bounds(%s: tensor<4xf32>, %d: tensor<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = tensor.insert_slice %s into %d[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %b = tensor.extract_slice %a[%i] [1] [1] : tensor<16xf32> to tensor<1xf32>
    func.call @use(%b) : (tensor<1xf32>) -> ()
  }
  return
}

// CHECK-LABEL: func @both_sides_of_insert
// CHECK-NEXT: %[[ODD:.*]] = tensor.extract_slice %arg1[1] [4] [2]
// CHECK-NEXT: return %[[ODD]], %arg0
func.func @both_sides_of_insert(%s: tensor<4xf32>, %d: tensor<8xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %a = tensor.insert_slice %s into %d[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  %odd = tensor.extract_slice %a[1] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %even = tensor.extract_slice %a[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return %odd, %even : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @all_that_was_inserted
// CHECK-NEXT: return %arg0
func.func @all_that_was_inserted(%s: tensor<?xf32>, %d: tensor<?xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %a = tensor.insert_slice %s into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %b = tensor.extract_slice %a[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %b : tensor<?xf32>
}

// CHECK-LABEL: func @disjoint_backwards
// CHECK-NEXT: extract_slice %arg1[8] [%arg2] [1]
func.func @disjoint_backwards(%s: tensor<4xf32>, %d: tensor<16xf32>, %n: index) -> tensor<?xf32> {
  %a = tensor.insert_slice %s into %d[7] [4] [-1] : tensor<4xf32> into tensor<16xf32>
  %b = tensor.extract_slice %a[8] [%n] [1] : tensor<16xf32> to tensor<?xf32>
  return %b : tensor<?xf32>
}
