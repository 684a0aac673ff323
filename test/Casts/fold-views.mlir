// DEFINE: %{run} = %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/scripts.mlir
// RUN: %{run} --transform-interpreter=entry-point=fold | FileCheck %s
// RUN: %{run} --transform-interpreter=entry-point=fold_at | FileCheck %s
// RUN: %{run} --transform-interpreter=entry-point=fold_greedily | FileCheck %s

// CHECK-LABEL: @size_follows_from_source
// CHECK-NEXT: %[[VIEW:.*]] = memref.expand_shape %arg0 {{.*}} output_shape [3, 4, 2] : memref<12x2xf32> into memref<3x4x2xf32>
// CHECK-NEXT: %[[BACK:.*]] = memref.cast %[[VIEW]] : memref<3x4x2xf32> to memref<?x4x2xf32>
// CHECK-NEXT: return %[[BACK]]
func.func @size_follows_from_source(%m: memref<12x2xf32>, %n: index) -> memref<?x4x2xf32> {
  %c = memref.cast %m : memref<12x2xf32> to memref<?x2xf32>
  %e = memref.expand_shape %c [[0, 1], [2]] output_shape [%n, 4, 2] : memref<?x2xf32> into memref<?x4x2xf32>
  return %e : memref<?x4x2xf32>
}

// CHECK-LABEL: @size_computation_goes_too
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [3, 4]
// CHECK-NEXT: memref.cast
// CHECK-NEXT: return
func.func @size_computation_goes_too(%m: memref<12xf32>) -> memref<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c = memref.cast %m : memref<12xf32> to memref<?xf32>
  %size = memref.dim %c, %c0 : memref<?xf32>
  %n = arith.divui %size, %c4 : index
  %e = memref.expand_shape %c [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  return %e : memref<?x4xf32>
}

// CHECK-LABEL: @one_group_settles_another
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [3, 2, 3, 4]
func.func @one_group_settles_another(%m: memref<6x12xf32>, %n: index, %k: index) -> memref<?x?x?x4xf32> {
  %c = memref.cast %m : memref<6x12xf32> to memref<?x?xf32>
  %e = memref.expand_shape %c [[0, 1], [2, 3]] output_shape [%n, %k, %n, 4] : memref<?x?xf32> into memref<?x?x?x4xf32>
  return %e : memref<?x?x?x4xf32>
}

// CHECK-LABEL: @group_dynamic_on_both_sides
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [2, 3, %arg1, %arg2] : memref<6x?xf32> into memref<2x3x?x?xf32>
func.func @group_dynamic_on_both_sides(%m: memref<6x?xf32>, %p: index, %q: index) -> memref<?x3x?x?xf32> {
  %two = arith.constant 2 : index
  %c = memref.cast %m : memref<6x?xf32> to memref<?x?xf32>
  %e = memref.expand_shape %c [[0, 1], [2, 3]] output_shape [%two, 3, %p, %q] : memref<?x?xf32> into memref<?x3x?x?xf32>
  return %e : memref<?x3x?x?xf32>
}

// CHECK-LABEL: @output_shape_and_type_disagree
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [2, 3, 5, %arg1] : memref<6x?xf32> into memref<2x3x5x?xf32>
func.func @output_shape_and_type_disagree(%m: memref<6x?xf32>, %p: index) -> memref<?x3x?x?xf32> {
  %c = memref.cast %m : memref<6x?xf32> to memref<?x?xf32>
  %e = memref.expand_shape %c [[0, 1], [2, 3]] output_shape [2, 3, 5, %p] : memref<?x?xf32> into memref<?x3x?x?xf32>
  return %e : memref<?x3x?x?xf32>
}

// CHECK-LABEL: @layout_and_memory_space
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} into memref<2x3x2xf32, strided<[15, 5, 1], offset: 6>, 3>
func.func @layout_and_memory_space(%m: memref<6x2xf32, strided<[5, 1], offset: 6>, 3>) -> memref<?x3x2xf32, strided<[?, ?, ?], offset: ?>, 3> {
  %two = arith.constant 2 : index
  %c = memref.cast %m : memref<6x2xf32, strided<[5, 1], offset: 6>, 3> to memref<?x2xf32, strided<[?, ?], offset: ?>, 3>
  %e = memref.expand_shape %c [[0, 1], [2]] output_shape [%two, 3, 2] : memref<?x2xf32, strided<[?, ?], offset: ?>, 3> into memref<?x3x2xf32, strided<[?, ?, ?], offset: ?>, 3>
  return %e : memref<?x3x2xf32, strided<[?, ?, ?], offset: ?>, 3>
}

// CHECK-LABEL: @layout_as_affine_map
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} into memref<3x2xf32, strided<[6, 3], offset: 1>>
func.func @layout_as_affine_map(%m: memref<6xf32, affine_map<(i) -> (i * 3 + 1)>>, %n: index) -> memref<?x2xf32, strided<[?, ?], offset: ?>> {
  %c = memref.cast %m : memref<6xf32, affine_map<(i) -> (i * 3 + 1)>> to memref<?xf32, strided<[?], offset: ?>>
  %e = memref.expand_shape %c [[0, 1]] output_shape [%n, 2] : memref<?xf32, strided<[?], offset: ?>> into memref<?x2xf32, strided<[?, ?], offset: ?>>
  return %e : memref<?x2xf32, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: @collapse_a_column
// CHECK-NEXT: memref.collapse_shape %arg0 {{.*}} into memref<4xf32, strided<[3], offset: 1>>
func.func @collapse_a_column(%m: memref<4x1xf32, strided<[3, 1], offset: 1>>) -> memref<?xf32, strided<[?], offset: ?>> {
  %c = memref.cast %m : memref<4x1xf32, strided<[3, 1], offset: 1>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32, strided<[?, ?], offset: ?>> into memref<?xf32, strided<[?], offset: ?>>
  return %f : memref<?xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: @transpose
// CHECK-NEXT: memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<2x5xf32> to memref<5x2xf32, strided<[1, 5]>>
func.func @transpose(%m: memref<2x5xf32>) -> memref<?x?xf32, strided<[1, ?]>> {
  %c = memref.cast %m : memref<2x5xf32> to memref<?x?xf32>
  %t = memref.transpose %c (r, c) -> (c, r) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  return %t : memref<?x?xf32, strided<[1, ?]>>
}

// The subview drops its last dimension, though MLIR would say its first.
// CHECK-LABEL: @subview_drops_the_right_dimension
// CHECK-NEXT: memref.subview %arg0[1, 0, 2] [1, 4, 1] [1, 1, 1] : memref<2x4x3xf32> to memref<1x4xf32, strided<[12, 3], offset: 14>>
func.func @subview_drops_the_right_dimension(%m: memref<2x4x3xf32>) -> memref<1x4xf32, strided<[?, ?], offset: ?>> {
  %two = arith.constant 2 : index
  %c = memref.cast %m : memref<2x4x3xf32> to memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
  %s = memref.subview %c[1, 0, %two] [1, 4, 1] [1, 1, 1] : memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>> to memref<1x4xf32, strided<[?, ?], offset: ?>>
  return %s : memref<1x4xf32, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: @subview_with_zero_and_negative_steps
// CHECK-NEXT: memref.subview %arg0[1, 3] [2, 4] [0, -1] : memref<2x4xf32> to memref<2x4xf32, strided<[0, -1], offset: 7>>
func.func @subview_with_zero_and_negative_steps(%m: memref<2x4xf32>) -> memref<2x4xf32, strided<[?, ?], offset: ?>> {
  %stay = arith.constant 0 : index
  %back = arith.constant -1 : index
  %c = memref.cast %m : memref<2x4xf32> to memref<?x?xf32>
  %s = memref.subview %c[1, 3] [2, 4] [%stay, %back] : memref<?x?xf32> to memref<2x4xf32, strided<[?, ?], offset: ?>>
  return %s : memref<2x4xf32, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: @chain_of_views
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} into memref<2x3x4xf32>
// CHECK-NEXT: memref.collapse_shape {{.*}} into memref<2x12xf32>
// CHECK-NEXT: memref.transpose {{.*}} to memref<12x2xf32, strided<[1, 12]>>
// CHECK-NEXT: %[[ROW:.*]] = memref.subview {{.*}} to memref<2xf32, strided<[12], offset: 5>>
// CHECK-NEXT: memref.load %[[ROW]]
func.func @chain_of_views(%m: memref<6x4xf32>, %n: index, %i: index) -> f32 {
  %c = memref.cast %m : memref<6x4xf32> to memref<?x4xf32>
  %e = memref.expand_shape %c [[0, 1], [2]] output_shape [2, %n, 4] : memref<?x4xf32> into memref<2x?x4xf32>
  %f = memref.collapse_shape %e [[0], [1, 2]] : memref<2x?x4xf32> into memref<2x?xf32>
  %t = memref.transpose %f (r, c) -> (c, r) : memref<2x?xf32> to memref<?x2xf32, strided<[1, ?]>>
  %s = memref.subview %t[5, 0] [1, 2] [1, 1] : memref<?x2xf32, strided<[1, ?]>> to memref<2xf32, strided<[?], offset: 5>>
  %v = memref.load %s[%i] : memref<2xf32, strided<[?], offset: 5>>
  return %v : f32
}

// CHECK-LABEL: @run_of_casts
// CHECK-NEXT: %[[VIEW:.*]] = memref.collapse_shape %arg0 {{.*}} into memref<6xf32>
// CHECK-NEXT: return %[[VIEW]]
func.func @run_of_casts(%m: memref<2x3xf32>) -> memref<6xf32> {
  %a = memref.cast %m : memref<2x3xf32> to memref<?x3xf32>
  %b = memref.cast %a : memref<?x3xf32> to memref<*xf32>
  %c = memref.cast %b : memref<*xf32> to memref<?x?xf32>
  %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %r = memref.cast %f : memref<?xf32> to memref<6xf32>
  return %r : memref<6xf32>
}
