// DEFINE: %{repair} = %opt %s --transform-preload-library=transform-library-paths=%root/test/Casts/Inputs/scripts.mlir --transform-interpreter=entry-point=repair
// RUN: %{repair} | %execute | FileCheck %s --match-full-lines
// RUN: %{repair} --canonicalize | %execute | FileCheck %s --match-full-lines

memref.global "private" constant @g : memref<1x1x2x3xf32> = dense<[[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]]>

func.func @in_pairs(%m: memref<1x1x?x2xf32>) -> f32 {
  %u = memref.cast %m : memref<1x1x?x2xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<2x?xf32>
  %v = affine.load %r[1, 0] : memref<2x?xf32>
  return %v : f32
}

func.func @main() {
  %m = memref.get_global @g : memref<1x1x2x3xf32>
  %u = memref.cast %m : memref<1x1x2x3xf32> to memref<*xf32>

  // CHECK: 6
  %matrix = memref.cast %u : memref<*xf32> to memref<2x3xf32>
  %0 = affine.load %matrix[1, 2] : memref<2x3xf32>
  vector.print %0 : f32

  // CHECK-NEXT: 4
  %pairs = memref.cast %u : memref<*xf32> to memref<1x1x?x2xf32>
  %1 = call @in_pairs(%pairs) : (memref<1x1x?x2xf32>) -> f32
  vector.print %1 : f32

  // The second row starts at offset 3, whatever the cast says.
  // CHECK-NEXT: 5
  %row = memref.subview %m[0, 0, 1, 0] [1, 1, 1, 3] [1, 1, 1, 1] : memref<1x1x2x3xf32> to memref<1x1x1x3xf32, strided<[6, 6, 3, 1], offset: 3>>
  %w = memref.cast %row : memref<1x1x1x3xf32, strided<[6, 6, 3, 1], offset: 3>> to memref<*xf32>
  %flat = memref.cast %w : memref<*xf32> to memref<3xf32>
  %2 = affine.load %flat[1] : memref<3xf32>
  vector.print %2 : f32
  return
}
