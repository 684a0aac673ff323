// The size of a subview in a loop stays valid as the bound of another loop.
// RUN: %merge-slices %s | FileCheck %s

!pair = memref<2x2xf32, strided<[2, 1], offset: ?>>
// CHECK-LABEL: func @whole
// CHECK: %[[VIEW:.*]] = memref.expand_shape
// CHECK: %[[TWO:.*]] = arith.constant 2 : index
// CHECK: affine.for %{{.*}} = 0 to %[[TWO]]
// CHECK-NEXT: affine.store %{{.*}}, %[[VIEW]]
func.func @whole(%m: memref<64xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %a = memref.subview %m[%i] [4] [1] : memref<64xf32> to memref<4xf32, strided<[1], offset: ?>>
    %b = memref.expand_shape %a [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[1], offset: ?>> into !pair
    %c = memref.subview %b[0, 0] [2, 2] [1, 1] : !pair to !pair
    %cast = memref.cast %c : !pair to memref<?x2xf32, strided<[2, 1], offset: ?>>
    %size = memref.dim %cast, %c0 : memref<?x2xf32, strided<[2, 1], offset: ?>>
    affine.for %j = 0 to %size {
      affine.store %x, %c[%j, %j] : !pair
    }
  }
  return
}

!row = memref<1x?xf32, strided<[?, 1], offset: ?>>
// CHECK-LABEL: func @expanded
// CHECK: %[[VIEW:.*]] = memref.expand_shape
// CHECK: affine.for %{{.*}} = 0 to %arg1
func.func @expanded(%m: memref<64x64x64xf32>, %n: index, %step: index, %x: f32) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 8 {
    %a = memref.subview %m[%i, 0, 0] [8, 8, %n] [%step, %step, 1] : memref<64x64x64xf32> to memref<8x8x?xf32, strided<[?, ?, 1], offset: ?>>
    %b = memref.subview %a[%i, 0, 0] [1, 1, %n] [1, 1, 1] : memref<8x8x?xf32, strided<[?, ?, 1], offset: ?>> to !row
    %size = memref.dim %b, %c1 : !row
    affine.for %j = 0 to %size {
      affine.store %x, %b[0, %j] : !row
    }
  }
  return
}
