// DEFINE: %{fold} = %opt %s --transform-preload-library=transform-library-paths=%root/test/Casts/Inputs/scripts.mlir --transform-interpreter=entry-point=fold
// RUN: %{fold} | %execute | FileCheck %s --match-full-lines

// Each element of a buffer holds its own position.
func.func @numbers(%count: index) -> memref<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc(%count) : memref<?xi32>
  scf.for %i = %c0 to %count step %c1 {
    %v = arith.index_cast %i : index to i32
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return %m : memref<?xi32>
}

func.func @window(%m: memref<8x5xi32>) -> i32 {
  %two = arith.constant 2 : index
  %w = memref.subview %m[1, 1] [6, 2] [1, 1] : memref<8x5xi32> to memref<6x2xi32, strided<[5, 1], offset: 6>>
  %c = memref.cast %w : memref<6x2xi32, strided<[5, 1], offset: 6>> to memref<?x2xi32, strided<[?, ?], offset: ?>>
  %e = memref.expand_shape %c [[0, 1], [2]] output_shape [%two, 3, 2] : memref<?x2xi32, strided<[?, ?], offset: ?>> into memref<?x3x2xi32, strided<[?, ?, ?], offset: ?>>
  %v = affine.load %e[1, 2, 1] : memref<?x3x2xi32, strided<[?, ?, ?], offset: ?>>
  return %v : i32
}

func.func @run_time_size(%m: memref<12x2xi32>, %n: index) -> i32 {
  %c = memref.cast %m : memref<12x2xi32> to memref<?x2xi32>
  %e = memref.expand_shape %c [[0, 1], [2]] output_shape [%n, 4, 2] : memref<?x2xi32> into memref<?x4x2xi32>
  %v = affine.load %e[2, 1, 1] : memref<?x4x2xi32>
  return %v : i32
}

func.func @column(%m: memref<4x3xi32>) {
  %col = memref.subview %m[0, 1] [4, 1] [1, 1] : memref<4x3xi32> to memref<4x1xi32, strided<[3, 1], offset: 1>>
  %c = memref.cast %col : memref<4x1xi32, strided<[3, 1], offset: 1>> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xi32, strided<[?, ?], offset: ?>> into memref<?xi32, strided<[?], offset: ?>>
  affine.for %i = 0 to 4 {
    %v = affine.load %f[%i] : memref<?xi32, strided<[?], offset: ?>>
    vector.print %v : i32
  }
  return
}

func.func @transposed(%m: memref<2x5xi32>) -> i32 {
  %c = memref.cast %m : memref<2x5xi32> to memref<?x?xi32>
  %t = memref.transpose %c (r, c) -> (c, r) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  %v = affine.load %t[3, 1] : memref<?x?xi32, strided<[1, ?]>>
  return %v : i32
}

func.func @guarded_gaps(%m: memref<3x7xi32>, %dense: i1) -> i32 {
  %i = arith.constant 1 : index
  %w = memref.subview %m[0, 0] [3, 4] [1, 1] : memref<3x7xi32> to memref<3x4xi32, strided<[7, 1]>>
  %c = memref.cast %w : memref<3x4xi32, strided<[7, 1]>> to memref<?x?xi32, strided<[?, 1]>>
  %r = scf.if %dense -> i32 {
    %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xi32, strided<[?, 1]>> into memref<?xi32, strided<[?]>>
    %v = memref.load %f[%i] : memref<?xi32, strided<[?]>>
    scf.yield %v : i32
  } else {
    %v = memref.load %c[%i, %i] : memref<?x?xi32, strided<[?, 1]>>
    scf.yield %v : i32
  }
  return %r : i32
}

func.func @guarded_bounds(%m: memref<6xi32>, %long: i1) -> i32 {
  %i = arith.constant 2 : index
  %c = memref.cast %m : memref<6xi32> to memref<?xi32>
  %r = scf.if %long -> i32 {
    %tail = memref.subview %c[4] [5] [1] : memref<?xi32> to memref<5xi32, strided<[1], offset: 4>>
    %v = memref.load %tail[%i] : memref<5xi32, strided<[1], offset: 4>>
    scf.yield %v : i32
  } else {
    %v = memref.load %c[%i] : memref<?xi32>
    scf.yield %v : i32
  }
  return %r : i32
}

func.func @main() {
  %false = arith.constant false
  %c3 = arith.constant 3 : index
  %c40 = arith.constant 40 : index
  %all = call @numbers(%c40) : (index) -> memref<?xi32>

  // CHECK: 32
  %m0 = memref.reinterpret_cast %all to offset: [0], sizes: [8, 5], strides: [5, 1] : memref<?xi32> to memref<8x5xi32>
  %0 = call @window(%m0) : (memref<8x5xi32>) -> i32
  vector.print %0 : i32

  // CHECK-NEXT: 19
  %m1 = memref.reinterpret_cast %all to offset: [0], sizes: [12, 2], strides: [2, 1] : memref<?xi32> to memref<12x2xi32>
  %1 = call @run_time_size(%m1, %c3) : (memref<12x2xi32>, index) -> i32
  vector.print %1 : i32

  // CHECK-NEXT: 1
  // CHECK-NEXT: 4
  // CHECK-NEXT: 7
  // CHECK-NEXT: 10
  %m2 = memref.reinterpret_cast %all to offset: [0], sizes: [4, 3], strides: [3, 1] : memref<?xi32> to memref<4x3xi32>
  call @column(%m2) : (memref<4x3xi32>) -> ()

  // CHECK-NEXT: 8
  %m3 = memref.reinterpret_cast %all to offset: [0], sizes: [2, 5], strides: [5, 1] : memref<?xi32> to memref<2x5xi32>
  %3 = call @transposed(%m3) : (memref<2x5xi32>) -> i32
  vector.print %3 : i32

  // CHECK-NEXT: 8
  %m4 = memref.reinterpret_cast %all to offset: [0], sizes: [3, 7], strides: [7, 1] : memref<?xi32> to memref<3x7xi32>
  %4 = call @guarded_gaps(%m4, %false) : (memref<3x7xi32>, i1) -> i32
  vector.print %4 : i32

  // CHECK-NEXT: 2
  %m5 = memref.reinterpret_cast %all to offset: [0], sizes: [6], strides: [1] : memref<?xi32> to memref<6xi32>
  %5 = call @guarded_bounds(%m5, %false) : (memref<6xi32>, i1) -> i32
  vector.print %5 : i32
  return
}
