// Views that differ in one detail each do not share a plan.

// DEFINE: %{run} = %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/scripts.mlir
// RUN: %{run} --transform-interpreter=entry-point=fold | FileCheck %s

// CHECK-LABEL: @constants_and_sources
// CHECK: %arg0 {{.*}} into memref<3x4xf32>
// CHECK: %arg0 {{.*}} into memref<6x2xf32>
// CHECK: %arg1 {{.*}} into memref<12x2xf32>
func.func @constants_and_sources(%m: memref<12xf32>, %k: memref<24xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a = memref.cast %m : memref<12xf32> to memref<?xf32>
  %b = memref.cast %k : memref<24xf32> to memref<?xf32>
  %0 = memref.expand_shape %a [[0, 1]] output_shape [%n, %c4] : memref<?xf32> into memref<?x?xf32>
  %1 = memref.expand_shape %a [[0, 1]] output_shape [%n, %c2] : memref<?xf32> into memref<?x?xf32>
  %2 = memref.expand_shape %b [[0, 1]] output_shape [%n, %c2] : memref<?xf32> into memref<?x?xf32>
  return
}

// CHECK-LABEL: @repeated_size
// CHECK: output_shape [3, 4, 3, %arg2]
// CHECK: output_shape [3, 4, %arg2, 3]
func.func @repeated_size(%m: memref<12x?xf32>, %n: index, %p: index) {
  %a = memref.cast %m : memref<12x?xf32> to memref<?x?xf32>
  %0 = memref.expand_shape %a [[0, 1], [2, 3]] output_shape [%n, 4, %n, %p] : memref<?x?xf32> into memref<?x4x?x?xf32>
  %1 = memref.expand_shape %a [[0, 1], [2, 3]] output_shape [%n, 4, %p, %n] : memref<?x?xf32> into memref<?x4x?x?xf32>
  return
}

!any = memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
// CHECK-LABEL: @attributes
// CHECK: into memref<6x4xf32>
// CHECK: into memref<2x12xf32>
// CHECK: to memref<3x2x4xf32, strided<[4, 12, 1]>>
// CHECK: to memref<2x4x3xf32, strided<[12, 1, 4]>>
// CHECK: strided<[12, 4, 1], offset: 12>>
// CHECK: strided<[12, 4, 1], offset: 4>>
func.func @attributes(%m: memref<2x3x4xf32>, %n: index) {
  %a = memref.cast %m : memref<2x3x4xf32> to memref<?x?x?xf32>
  %0 = memref.collapse_shape %a [[0, 1], [2]] : memref<?x?x?xf32> into memref<?x?xf32>
  %1 = memref.collapse_shape %a [[0], [1, 2]] : memref<?x?x?xf32> into memref<?x?xf32>
  %b = memref.cast %m : memref<2x3x4xf32> to !any
  %2 = memref.transpose %b (i, j, k) -> (j, i, k) : !any to !any
  %3 = memref.transpose %b (i, j, k) -> (i, k, j) : !any to !any
  %4 = memref.subview %b[1, 0, 0] [%n, %n, %n] [1, 1, 1] : !any to !any
  %5 = memref.subview %b[0, 1, 0] [%n, %n, %n] [1, 1, 1] : !any to !any
  return
}
