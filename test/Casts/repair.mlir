// DEFINE: %{run} = %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/scripts.mlir
// RUN: %{run} --transform-interpreter=entry-point=repair | FileCheck %s --implicit-check-not='*x'
// RUN: %{run} --transform-interpreter=entry-point=repair --canonicalize -o /dev/null

// Scalpel's other ops leave the casts alone, and valid.
// RUN: %opt %s > %t
// RUN: %{run} --transform-interpreter=entry-point=fold | diff %t -
// RUN: %{run} --transform-interpreter=entry-point=fold_at | diff %t -

// CHECK-LABEL: @drop_unit_dims
// CHECK-NEXT: %[[VIEW:.*]] = memref.collapse_shape %arg0 {{\[}}[0, 1], [2]] {note} : memref<1x3x5xf32> into memref<3x5xf32>
// CHECK-NEXT: memref.load %[[VIEW]][%arg1, %arg2]
func.func @drop_unit_dims(%m: memref<1x3x5xf32>, %i: index, %j: index) -> f32 {
  %u = memref.cast %m : memref<1x3x5xf32> to memref<*xf32>
  %r = memref.cast %u {note} : memref<*xf32> to memref<3x5xf32>
  %v = memref.load %r[%i, %j] : memref<3x5xf32>
  return %v : f32
}

// CHECK-LABEL: @same_rank
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<2x6xf32> into memref<12xf32>
// CHECK-NEXT: memref.expand_shape {{.*}} output_shape [3, 4]
func.func @same_rank(%m: memref<2x6xf32>) -> memref<3x4xf32> {
  %u = memref.cast %m : memref<2x6xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<3x4xf32>
  return %r : memref<3x4xf32>
}

// Only the inner dimensions are contiguous, and only they are collapsed.
// CHECK-LABEL: @keeps_strides
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0], [1, 2]] {{.*}} into memref<4x6xf32, strided<[20, 1], offset: 7>>
// CHECK-NEXT: memref.expand_shape {{.*}} into memref<2x2x6xf32, strided<[40, 20, 1], offset: 7>>
// CHECK-NEXT: memref.cast
func.func @keeps_strides(%m: memref<4x2x3xf32, strided<[20, 3, 1], offset: 7>>) -> memref<2x2x6xf32, strided<[?, ?, 1], offset: ?>> {
  %u = memref.cast %m : memref<4x2x3xf32, strided<[20, 3, 1], offset: 7>> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<2x2x6xf32, strided<[?, ?, 1], offset: ?>>
  return %r : memref<2x2x6xf32, strided<[?, ?, 1], offset: ?>>
}

// The cast claims offset 0, so the load gets the true layout instead.
// CHECK-LABEL: @keeps_an_offset_that_the_cast_denies
// CHECK-NEXT: %[[VIEW:.*]] = memref.collapse_shape %arg0
// CHECK-NEXT: memref.load %[[VIEW]][%arg1] : memref<3xf32, strided<[1], offset: ?>>
func.func @keeps_an_offset_that_the_cast_denies(%m: memref<1x3xf32, strided<[3, 1], offset: ?>>, %i: index) -> f32 {
  %u = memref.cast %m : memref<1x3xf32, strided<[3, 1], offset: ?>> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<3xf32>
  %v = memref.load %r[%i] : memref<3xf32>
  return %v : f32
}

// CHECK-LABEL: @dynamic_sizes
// CHECK: %[[FLAT:.*]] = memref.collapse_shape %arg0 {{\[}}[0, 1, 2]]
// CHECK: %[[ALL:.*]] = memref.dim %[[FLAT]], %c0
// CHECK: %[[ROWS:.*]] = arith.divui %[[ALL]], %c4
// CHECK: memref.expand_shape %[[FLAT]] {{.*}} output_shape [%[[ROWS]], 4]
func.func @dynamic_sizes(%m: memref<1x?x8xf32>) -> memref<?x4xf32> {
  %u = memref.cast %m : memref<1x?x8xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<?x4xf32>
  return %r : memref<?x4xf32>
}

// A size of 0 does not cost the dynamic size beside it its value.
// CHECK-LABEL: @empty
// CHECK: %[[ROWS:.*]] = memref.dim %arg0, %c0
// CHECK: memref.expand_shape %arg0 {{.*}} output_shape [%[[ROWS]], 0, 1]
func.func @empty(%m: memref<?x0xf32>) -> memref<?x0x1xf32> {
  %u = memref.cast %m : memref<?x0xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<?x0x1xf32>
  return %r : memref<?x0x1xf32>
}

// CHECK-LABEL: @volume_known_before_an_earlier_cast
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [2, 3]
func.func @volume_known_before_an_earlier_cast(%m: memref<6xf32>) -> memref<2x3xf32> {
  %c = memref.cast %m : memref<6xf32> to memref<?xf32>
  %u = memref.cast %c : memref<?xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<2x3xf32>
  return %r : memref<2x3xf32>
}

// CHECK-LABEL: @to_rank_0_and_back
// CHECK-NEXT: %[[SCALAR:.*]] = memref.collapse_shape %arg0 [] : memref<1x1xf32> into memref<f32>
// CHECK-NEXT: memref.expand_shape %[[SCALAR]] [] output_shape [1]
func.func @to_rank_0_and_back(%m: memref<1x1xf32>) -> memref<1xf32> {
  %u = memref.cast %m : memref<1x1xf32> to memref<*xf32>
  %s = memref.cast %u : memref<*xf32> to memref<f32>
  %w = memref.cast %s : memref<f32> to memref<*xf32>
  %r = memref.cast %w : memref<*xf32> to memref<1xf32>
  return %r : memref<1xf32>
}

// The offset of a reinterpret_cast is absolute, so it is no reshape of the row.
// CHECK-LABEL: @reinterpret_cast_stays
// CHECK-NEXT: memref.subview
// CHECK-NEXT: memref.reinterpret_cast
func.func @reinterpret_cast_stays(%m: memref<18xf32>) -> memref<2x3xf32> {
  %row = memref.subview %m[6] [6] [1] : memref<18xf32> to memref<6xf32, strided<[1], offset: 6>>
  %r = memref.reinterpret_cast %row to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<6xf32, strided<[1], offset: 6>> to memref<2x3xf32>
  return %r : memref<2x3xf32>
}

// The pair alone looks valid, but the shape is known from before it.
// CHECK-LABEL: @shape_forgotten_first
// CHECK-NEXT: %[[FLAT:.*]] = memref.collapse_shape %arg0
// CHECK-NEXT: memref.expand_shape %[[FLAT]] {{.*}} into memref<3x4xf32>
func.func @shape_forgotten_first(%m: memref<2x6xf32>) -> memref<3x4xf32> {
  %c = memref.cast %m : memref<2x6xf32> to memref<?x?xf32>
  %u = memref.cast %c : memref<?x?xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<3x4xf32>
  return %r : memref<3x4xf32>
}
