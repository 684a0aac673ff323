// RUN: %merge-slices %s --mlir-print-local-scope | FileCheck %s --implicit-check-not='subview %'

// CHECK-LABEL: func @strided
// CHECK: %[[OFFSET:.*]] = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%arg1)
// CHECK: subview %arg0[%[[OFFSET]]] [3] [6] : memref<24xf32> to memref<3xf32, strided<[6], offset: ?>>
func.func @strided(%buf: memref<24xf32>, %o: index) -> memref<3xf32, strided<[6], offset: ?>> {
  %odd = memref.subview %buf[1] [11] [2] : memref<24xf32> to memref<11xf32, strided<[2], offset: 1>>
  %few = memref.subview %odd[%o] [3] [3] : memref<11xf32, strided<[2], offset: 1>> to memref<3xf32, strided<[6], offset: ?>>
  return %few : memref<3xf32, strided<[6], offset: ?>>
}

// MLIR takes the first subview to drop its first dimension. It drops the last,
// so the element is [1][%k][2].
!any3 = memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
// CHECK-LABEL: func @ambiguous_unit_dims
// CHECK: subview %arg0[1, %arg1, 2] [1, 1, 1] [1, 1, 1]
func.func @ambiguous_unit_dims(%buf: !any3, %k: index) -> f32 {
  %line = memref.subview %buf[1, 0, 2] [1, 3, 1] [1, 1, 1] : !any3 to memref<1x3xf32, strided<[?, ?], offset: ?>>
  %cell = memref.subview %line[0, %k] [1, 1] [1, 1] : memref<1x3xf32, strided<[?, ?], offset: ?>> to memref<f32, strided<[], offset: ?>>
  %v = memref.load %cell[] : memref<f32, strided<[], offset: ?>>
  return %v : f32
}

// CHECK-LABEL: func @load_is_not_folded
// CHECK: %[[LINE:.*]] = memref.subview %arg0[1, 0, 2] [1, 3, 1] [1, 1, 1]
// CHECK: memref.load %[[LINE]][%c0, %arg1]
func.func @load_is_not_folded(%buf: !any3, %k: index) -> f32 {
  %z = arith.constant 0 : index
  %line = memref.subview %buf[1, 0, 2] [1, 3, 1] [1, 1, 1] : !any3 to memref<1x3xf32, strided<[?, ?], offset: ?>>
  %v = memref.load %line[%z, %k] : memref<1x3xf32, strided<[?, ?], offset: ?>>
  return %v : f32
}

// CHECK-LABEL: func @more_static_layout
// CHECK-NEXT: %[[VIEW:.*]] = memref.subview %arg0[3] [2] [1] : memref<8xf32, 3> to memref<2xf32, strided<[1], offset: 3>, 3>
// CHECK-NEXT: memref.cast %[[VIEW]] : {{.*}} to memref<2xf32, strided<[?], offset: ?>, 3>
func.func @more_static_layout(%buf: memref<8xf32, 3>) -> memref<2xf32, strided<[?], offset: ?>, 3> {
  %a = memref.subview %buf[1] [4] [1] : memref<8xf32, 3> to memref<4xf32, strided<[1], offset: 1>, 3>
  %c = memref.cast %a : memref<4xf32, strided<[1], offset: 1>, 3> to memref<?xf32, strided<[?], offset: ?>, 3>
  %b = memref.subview %c[2] [2] [1] : memref<?xf32, strided<[?], offset: ?>, 3> to memref<2xf32, strided<[?], offset: ?>, 3>
  return %b : memref<2xf32, strided<[?], offset: ?>, 3>
}
