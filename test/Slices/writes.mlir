// RUN: %merge-slices %s --mlir-print-local-scope | FileCheck %s --implicit-check-not='_slice %'

// CHECK-LABEL: func @strided
// CHECK-NEXT: insert_slice %arg0 into %arg2[%arg3, 1] [1, 3] [1, 2] : tensor<3xf32> into tensor<2x7xf32>
func.func @strided(%row: tensor<3xf32>, %stage: tensor<1x3xf32>, %grid: tensor<2x7xf32>, %r: index) -> tensor<2x7xf32> {
  %a = tensor.insert_slice %row into %stage[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<1x3xf32>
  %b = tensor.insert_slice %a into %grid[%r, 1] [1, 3] [1, 2] : tensor<1x3xf32> into tensor<2x7xf32>
  return %b : tensor<2x7xf32>
}

// CHECK-LABEL: func @covers_by_value_bounds
// CHECK: insert_slice %arg0 into %arg1[1, 0] [1, %arg2] [1, 1] : tensor<?xf32> into
func.func @covers_by_value_bounds(%row: tensor<?xf32>, %grid: tensor<4x?xf32>, %n: index, %same: index, %p: i1) -> tensor<4x?xf32> {
  %stage = scf.if %p -> tensor<1x?xf32> {
    %e = tensor.empty(%n) : tensor<1x?xf32>
    scf.yield %e : tensor<1x?xf32>
  } else {
    %e = tensor.empty(%n) : tensor<1x?xf32>
    scf.yield %e : tensor<1x?xf32>
  }
  %a = tensor.insert_slice %row into %stage[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %b = tensor.insert_slice %a into %grid[1, 0] [1, %same] [1, 1] : tensor<1x?xf32> into tensor<4x?xf32>
  return %b : tensor<4x?xf32>
}

// CHECK-LABEL: func @keeps_leading_unit_dim
// CHECK: insert_slice %arg0 into %arg1[1, 1, 1] [1, %c3, 1] [1, 1, 1] : tensor<1x?xf32> into
func.func @keeps_leading_unit_dim(%piece: tensor<1x?xf32>, %cube: tensor<2x4x2xf32>) -> tensor<2x4x2xf32> {
  %n = arith.constant 3 : index
  %a = tensor.insert_slice %piece into %cube[1, 1, 1] [1, %n, 1] [1, 1, 1] : tensor<1x?xf32> into tensor<2x4x2xf32>
  return %a : tensor<2x4x2xf32>
}

// CHECK-LABEL: func @piece_keeps_encoding
// CHECK: insert_slice %arg0 into %arg1[1, 1] [%c3, 2] [1, 1] : tensor<?x2xf32, "banked"> into
func.func @piece_keeps_encoding(%piece: tensor<?x2xf32, "banked">, %grid: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %n = arith.constant 3 : index
  %stage = tensor.empty(%n) : tensor<?x2xf32>
  %a = tensor.insert_slice %piece into %stage[0, 0] [%n, 2] [1, 1] : tensor<?x2xf32, "banked"> into tensor<?x2xf32>
  %b = tensor.insert_slice %a into %grid[1, 1] [%n, 2] [1, 1] : tensor<?x2xf32> into tensor<5x4xf32>
  return %b : tensor<5x4xf32>
}

// Both ends use one offset, which is computed outside scf.forall.in_parallel.
// CHECK-LABEL: func @parallel_nest
// CHECK: scf.forall (%[[I:[a-z0-9]+]]) in (2) shared_outs(%[[OUT:[a-z0-9]+]] =
// CHECK-NEXT: %[[OFFSET:.*]] = affine.apply affine_map<(d0) -> (d0 + 2)>(%[[I]])
// CHECK-NEXT: %[[TILE:.*]] = tensor.extract_slice %[[OUT]][%[[OFFSET]]] [2] [2]
// CHECK-NEXT: %[[NEW:.*]] = linalg.exp ins(%[[TILE]]
// CHECK-NEXT: in_parallel
// CHECK-NEXT: parallel_insert_slice %[[NEW]] into %[[OUT]][%[[OFFSET]]] [2] [2]
func.func @parallel_nest(%t: tensor<8xf32>) -> tensor<8xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<8xf32> {
    %a = tensor.extract_slice %out[%i] [4] [2] : tensor<8xf32> to tensor<4xf32>
    %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
    %d = tensor.insert_slice %c into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %d into %out[%i] [4] [2] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @nest_without_update
// CHECK-NEXT: return %arg0
func.func @nest_without_update(%t: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %a = tensor.extract_slice %t[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = tensor.insert_slice %b into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %d = tensor.insert_slice %c into %t[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %d : tensor<8xf32>
}

// The loop hands the tile's shape on, so the inner slices select all of it.
// CHECK-LABEL: func @whole_of_loop_carried
// CHECK: iter_args(%[[ACC:[a-z0-9]+]] =
// CHECK-NEXT: %[[NEW:.*]] = linalg.exp ins(%[[ACC]] {{.*}} outs(%[[ACC]]
// CHECK-NEXT: yield %[[NEW]]
func.func @whole_of_loop_carried(%n: index, %step: index) -> tensor<?xf32> {
  %init = tensor.empty(%n) : tensor<?xf32>
  %r = scf.for %i = %step to %n step %step iter_args(%acc = %init) -> tensor<?xf32> {
    %a = tensor.extract_slice %acc[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    %b = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
    %c = tensor.insert_slice %b into %acc[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %c : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// Bufferization only sees that the two match while their strides are the same.
// CHECK-LABEL: func @keeps_stride_of_one_element
// CHECK: extract_slice %arg0[0] [1] [2]
// CHECK: insert_slice %arg1 into %arg0[0] [1] [2]
func.func @keeps_stride_of_one_element(%t: tensor<2xf32>, %s: tensor<f32>) -> (tensor<2xf32>, f32) {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %t[0] [1] [2] : tensor<2xf32> to tensor<1xf32>
  %b = linalg.exp ins(%a : tensor<1xf32>) outs(%a : tensor<1xf32>) -> tensor<1xf32>
  %v = tensor.extract %b[%c0] : tensor<1xf32>
  %c = tensor.insert_slice %s into %b[0] [1] [3] : tensor<f32> into tensor<1xf32>
  %d = tensor.insert_slice %c into %t[0] [1] [2] : tensor<1xf32> into tensor<2xf32>
  return %d, %v : tensor<2xf32>, f32
}
