// Nothing here may change, and each function's last site says why.
// RUN: mlir-opt %s > %t
// RUN: %merge-slices %s --remarks-filter=scalpel 2> %t.remarks | diff %t -
// RUN: FileCheck %s < %t.remarks

func.func @partial_cover(%row: tensor<1x3xf32>, %stage: tensor<2x3xf32>, %grid: tensor<4x3xf32>) -> tensor<4x3xf32> {
  // CHECK: :[[@LINE+1]]:{{.*}}[Missed] {{.*}}the inserted value is not the result of an insert_slice
  %a = tensor.insert_slice %row into %stage[1, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<2x3xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the inner insert does not cover its destination
  %b = tensor.insert_slice %a into %grid[1, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<4x3xf32>
  return %b : tensor<4x3xf32>
}

func.func @dead_branch(%line: tensor<8xf32>, %n: index, %far: i1, %other: tensor<2xf32>) -> tensor<2xf32> {
  %r = scf.if %far -> tensor<2xf32> {
    // CHECK: :[[@LINE+1]]:{{.*}}its source is not a slice
    %a = tensor.extract_slice %line[5] [%n] [1] : tensor<8xf32> to tensor<?xf32>
    // CHECK: :[[@LINE+1]]:{{.*}}statically out of bounds in dimension 0 of tensor<8xf32>
    %b = tensor.extract_slice %a[4] [2] [1] : tensor<?xf32> to tensor<2xf32>
    scf.yield %b : tensor<2xf32>
  } else {
    scf.yield %other : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

func.func @empty_at_end(%t: tensor<8xf32>, %n: index) -> tensor<0xf32> {
  %a = tensor.extract_slice %t[4] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}statically out of bounds
  %b = tensor.extract_slice %a[4] [0] [1] : tensor<?xf32> to tensor<0xf32>
  return %b : tensor<0xf32>
}

func.func @overflow(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %a = tensor.extract_slice %t[0] [%n] [4611686018427387904] : tensor<?xf32> to tensor<?xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the merged offset or stride of dimension 0 overflows 64 bits
  %b = tensor.extract_slice %a[0] [%n] [2] : tensor<?xf32> to tensor<?xf32>
  return %b : tensor<?xf32>
}

func.func @encoding(%t: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32, "banked">
  // CHECK: :[[@LINE+1]]:{{.*}}merging would lose the encoding of tensor<4xf32, "banked">
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32, "banked"> to tensor<2xf32>
  return %b : tensor<2xf32>
}

func.func @encoding_and_reshape(%t: tensor<2x3x4xf32, "banked">) -> tensor<1x3xf32, "banked"> {
  %a = tensor.extract_slice %t[0, 0, 2] [2, 3, 1] [1, 1, 1] : tensor<2x3x4xf32, "banked"> to tensor<2x3xf32, "banked">
  // CHECK: :[[@LINE+1]]:{{.*}}needs a reshape, which could lose the encoding
  %b = tensor.extract_slice %a[1, 0] [1, 3] [1, 1] : tensor<2x3xf32, "banked"> to tensor<1x3xf32, "banked">
  return %b : tensor<1x3xf32, "banked">
}

func.func @overlap(%s: tensor<4xf32>, %d: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.insert_slice %s into %d[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}not provably inside the inserted window, nor provably outside it
  %b = tensor.extract_slice %a[3] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

func.func @insert_stays(%s: tensor<4xf32>, %d: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
  %a = tensor.insert_slice %s into %d[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the destination is overwritten in place
  %b = tensor.extract_slice %a[5] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %a, %b : tensor<8xf32>, tensor<2xf32>
}

func.func @would_update_inserted_value(%s: tensor<4xf32>, %d: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.insert_slice %s into %d[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}updating the inserted value instead could make bufferization copy
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %c : tensor<2xf32>
}

func.func @updates_insert_that_stays(%s: tensor<4xf32>, %d: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
  %a = tensor.insert_slice %s into %d[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the insert that it reads has other users
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %a, %c : tensor<8xf32>, tensor<2xf32>
}

func.func @shift_through_stage(%stage: tensor<1x4xf32>, %out: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %s = tensor.extract_slice %out[0, 0] [1, 4] [1, 1] : tensor<2x8xf32> to tensor<4xf32>
  %a = tensor.insert_slice %s into %stage[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the inserted value is overwritten in place
  %b = tensor.insert_slice %a into %out[0, 1] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<2x8xf32>
  return %b : tensor<2x8xf32>
}

func.func @source_updated_between(%t: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %u = linalg.exp ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the source is updated after the outer slice is taken
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %u, %b : tensor<8xf32>, tensor<2xf32>
}

func.func @outer_is_updated(%t: tensor<8xf32>) -> tensor<4xf32> {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the outer slice is also updated in place
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  %d = tensor.insert_slice %c into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %d : tensor<4xf32>
}

func.func @outer_is_matched(%t: tensor<8xf32>, %s: tensor<4xf32>) -> (tensor<8xf32>, f32) {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the outer slice matches an insert_slice
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  %v = tensor.extract %c[%c0] : tensor<2xf32>
  %d = tensor.insert_slice %s into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %d, %v : tensor<8xf32>, f32
}

func.func @whole_of_updated(%t: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %a = tensor.extract_slice %t[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  %u = linalg.exp ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  return %a, %u : tensor<?xf32>, tensor<?xf32>
}

func.func @update_moves_past_views(%t: tensor<8xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %before = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %between = tensor.extract_slice %t[6] [2] [1] : tensor<8xf32> to tensor<2xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}taking it after other slices of its source
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %before, %between, %c : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @stage_is_contested(%s: tensor<4xf32>, %stage: tensor<1x4xf32>, %out: tensor<2x8xf32>) -> (tensor<1x4xf32>, tensor<1x4xf32>, tensor<2x8xf32>) {
  %a = tensor.insert_slice %s into %stage[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %x = linalg.exp ins(%a : tensor<1x4xf32>) outs(%a : tensor<1x4xf32>) -> tensor<1x4xf32>
  %y = linalg.log ins(%a : tensor<1x4xf32>) outs(%a : tensor<1x4xf32>) -> tensor<1x4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %b = tensor.insert_slice %a into %out[0, 1] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<2x8xf32>
  return %x, %y, %b : tensor<1x4xf32>, tensor<1x4xf32>, tensor<2x8xf32>
}

func.func @nest_escapes(%t: tensor<8xf32>) -> (tensor<4xf32>, tensor<8xf32>) {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  %d = tensor.insert_slice %c into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the inner insert has other users
  %e = tensor.insert_slice %d into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %d, %e : tensor<4xf32>, tensor<8xf32>
}

func.func @update_in_region(%t: tensor<8xf32>) -> tensor<8xf32> {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %c = scf.execute_region -> tensor<2xf32> {
    %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %new : tensor<2xf32>
  }
  %d = tensor.insert_slice %c into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the outer slice has other updates that rely on its insert_slice
  %e = tensor.insert_slice %d into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %e : tensor<8xf32>
}

func.func @ambiguous_nest(%t: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %a = tensor.extract_slice %t[0, 0, 2] [2, 3, 1] [1, 1, 1] : tensor<2x3x4xf32> to tensor<2x3xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}MLIR would mistake which unit dimensions the merged slices drop
  %b = tensor.extract_slice %a[1, 0] [1, 3] [1, 1] : tensor<2x3xf32> to tensor<1x3xf32>
  %c = linalg.exp ins(%b : tensor<1x3xf32>) outs(%b : tensor<1x3xf32>) -> tensor<1x3xf32>
  %d = tensor.insert_slice %c into %a[1, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<2x3xf32>
  %e = tensor.insert_slice %d into %t[0, 0, 2] [2, 3, 1] [1, 1, 1] : tensor<2x3xf32> into tensor<2x3x4xf32>
  return %e : tensor<2x3x4xf32>
}

func.func @ambiguous_subview(%m: memref<5x8x12xf32>) -> memref<2x1xf32, strided<[12, 3]>> {
  %a = memref.subview %m[0, 0, 0] [1, 3, 4] [1, 1, 1] : memref<5x8x12xf32> to memref<3x4xf32, strided<[12, 1]>>
  // CHECK: :[[@LINE+1]]:{{.*}}MLIR would mistake which unit dimensions the merged subview drops
  %b = memref.subview %a[0, 0] [2, 1] [1, 3] : memref<3x4xf32, strided<[12, 1]>> to memref<2x1xf32, strided<[12, 3]>>
  return %b : memref<2x1xf32, strided<[12, 3]>>
}

func.func @contradictory_subview(%m: memref<2x3x4xf32>) -> memref<1x2xf32, strided<[4, 1]>> {
  %a = memref.subview %m[0, 0, 0] [1, 3, 1] [1, 1, 1] : memref<2x3x4xf32> to memref<1x3xf32, strided<[4, 1]>>
  // CHECK: :[[@LINE+1]]:{{.*}}disagree on which dimensions the subview drops
  %b = memref.subview %a[0, 0] [1, 2] [1, 1] : memref<1x3xf32, strided<[4, 1]>> to memref<1x2xf32, strided<[4, 1]>>
  return %b : memref<1x2xf32, strided<[4, 1]>>
}

func.func @false_cast(%m: memref<8xf32>) -> memref<2xf32, strided<[2], offset: 1>> {
  %a = memref.subview %m[1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 1>>
  %any = memref.cast %a : memref<4xf32, strided<[1], offset: 1>> to memref<4xf32, strided<[?], offset: ?>>
  %c = memref.cast %any : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[2], offset: 1>>
  // CHECK: :[[@LINE+1]]:{{.*}}the merged subview cannot have the layout of
  %b = memref.subview %c[0] [2] [1] : memref<4xf32, strided<[2], offset: 1>> to memref<2xf32, strided<[2], offset: 1>>
  return %b : memref<2xf32, strided<[2], offset: 1>>
}

func.func @unreachable_cycle() {
  return
^a:
  // CHECK: :[[@LINE+1]]:{{.*}}in an unreachable block
  %a = tensor.extract_slice %b[1] [4] [1] : tensor<?xf32> to tensor<4xf32>
  cf.br ^b
^b:
  %b = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  cf.br ^a
}

module @graph {
  // CHECK: :[[@LINE+1]]:{{.*}}uses a value before its definition in a graph region
  %a = tensor.insert_slice %b into %a[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %b = tensor.extract_slice %a[2] [2] [1] : tensor<4xf32> to tensor<2xf32>
}

module @cyclic_offset {
  %i = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %d = tensor.empty() : tensor<8xf32>
  %s = tensor.empty() : tensor<2xf32>
  %a = tensor.insert_slice %s into %d[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}not provably inside the inserted window
  %b = tensor.extract_slice %a[%i] [1] [1] : tensor<8xf32> to tensor<1xf32>
}

func.func @layout_overflow(%m: memref<?x?xi8, strided<[4611686018427387904, 1]>>, %n: index) -> memref<1x2xi8, strided<[4611686018427387904, 1], offset: ?>> {
  %c1 = arith.constant 1 : index
  %a = memref.subview %m[%c1, 0] [%n, 2] [1, 1] : memref<?x?xi8, strided<[4611686018427387904, 1]>> to memref<?x2xi8, strided<[4611686018427387904, 1], offset: ?>>
  // CHECK: :[[@LINE+1]]:{{.*}}the layout of the merged subview overflows 64 bits
  %b = memref.subview %a[2, 0] [1, 2] [1, 1] : memref<?x2xi8, strided<[4611686018427387904, 1], offset: ?>> to memref<1x2xi8, strided<[4611686018427387904, 1], offset: ?>>
  return %b : memref<1x2xi8, strided<[4611686018427387904, 1], offset: ?>>
}

func.func @read_of_zero_stride(%s: tensor<4xf32>, %d: tensor<8xf32>) -> tensor<4xf32> {
  %a = tensor.insert_slice %s into %d[7] [4] [0] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the insert has a stride of zero in dimension 0
  %b = tensor.extract_slice %a[7] [4] [0] : tensor<8xf32> to tensor<4xf32>
  return %b : tensor<4xf32>
}

func.func @nest_of_zero_stride(%s: tensor<2xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %a = tensor.extract_slice %t[7] [4] [0] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.insert_slice %s into %a[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the insert has a stride of zero in dimension 0
  %c = tensor.insert_slice %b into %t[7] [4] [0] : tensor<4xf32> into tensor<8xf32>
  return %c : tensor<8xf32>
}

func.func @loop_changes_shape(%n: index, %step: index, %other: tensor<?xf32>) -> tensor<?xf32> {
  %init = tensor.empty(%n) : tensor<?xf32>
  %r = scf.for %i = %step to %n step %step iter_args(%acc = %init) -> tensor<?xf32> {
    scf.yield %other : tensor<?xf32>
  }
  // CHECK: :[[@LINE+1]]:{{.*}}its source is not a slice
  %a = tensor.extract_slice %r[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %a : tensor<?xf32>
}

func.func @updated_beside_readers(%t: tensor<8xf32>) -> (tensor<4xf32>, tensor<2xf32>, tensor<3xf32>) {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %other = tensor.extract_slice %t[0] [3] [1] : tensor<8xf32> to tensor<3xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}taking it from a tensor with other users could make bufferization copy
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = linalg.exp ins(%b : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %a, %c, %other : tensor<4xf32>, tensor<2xf32>, tensor<3xf32>
}

func.func private @update(tensor<2xf32>) -> tensor<2xf32>

func.func @updated_by_call(%s: tensor<4xf32>, %d: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.insert_slice %s into %d[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}updating the inserted value instead could make bufferization copy
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %c = call @update(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %e = call @update(%c) : (tensor<2xf32>) -> tensor<2xf32>
  return %e : tensor<2xf32>
}

func.func @read_is_matched(%t: tensor<4xf32>, %s: tensor<4xf32>, %n: index) -> (tensor<4xf32>, f32) {
  %a = tensor.insert_slice %s into %t[3] [4] [-1] : tensor<4xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the slice matches an insert_slice, and parting them
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %v = tensor.extract %b[%n] : tensor<2xf32>
  %e = tensor.empty() : tensor<2xf32>
  %c = tensor.insert_slice %e into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %c, %v : tensor<4xf32>, f32
}

func.func @row_escapes(%t: tensor<8xf32>, %s: tensor<1xf32>) -> (tensor<8xf32>, tensor<4xf32>) {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.insert_slice %s into %a[0] [1] [1] : tensor<1xf32> into tensor<4xf32>
  %c = tensor.insert_slice %s into %b[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the tile is also used as a whole, or after its next update
  %d = tensor.insert_slice %c into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %d, %b : tensor<8xf32>, tensor<4xf32>
}

func.func @row_in_shared_tensor(%t: tensor<8xf32>, %s: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.insert_slice %s into %a[0] [1] [1] : tensor<1xf32> into tensor<4xf32>
  %c = tensor.insert_slice %s into %b[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the tensor that holds the tile has other users
  %d = tensor.insert_slice %c into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %d, %t : tensor<8xf32>, tensor<8xf32>
}

func.func @round_trip_shields(%t: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>, tensor<3xf32>) {
  %a = tensor.extract_slice %t[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the insert changes nothing, but it keeps an update apart
  %b = tensor.insert_slice %a into %t[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %c = tensor.extract_slice %t[4] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %d = linalg.exp ins(%b : tensor<8xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %d, %a, %c : tensor<8xf32>, tensor<2xf32>, tensor<3xf32>
}

func.func @whole_is_updated(%t: tensor<4xf32>) -> (tensor<2xf32>, tensor<4xf32>) {
  %a = tensor.extract_slice %t[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %b = tensor.extract_slice %t[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %c = linalg.exp ins(%b : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return %a, %c : tensor<2xf32>, tensor<4xf32>
}

// %t is read after the update, so one of the slices will be copied.
func.func @passes_view_in_conflict(%t: tensor<8xf32>, %out: tensor<4xf32>) -> (tensor<8xf32>, tensor<4xf32>) {
  %a = tensor.extract_slice %t[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
  %other = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %b = tensor.extract_slice %a[1] [4] [1] : tensor<6xf32> to tensor<4xf32>
  %c = linalg.exp ins(%other : tensor<4xf32>) outs(%other : tensor<4xf32>) -> tensor<4xf32>
  %d = linalg.add ins(%b, %c : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  return %t, %d : tensor<8xf32>, tensor<4xf32>
}

func.func @inserted_value_in_conflict(%t: tensor<4xf32>, %d: tensor<8xf32>) -> (tensor<4xf32>, tensor<2xf32>) {
  %u = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %a = tensor.insert_slice %t into %d[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %u, %b : tensor<4xf32>, tensor<2xf32>
}

// The call would outlive the inserts that put its result back.
func.func @cover_drops_write_back(%t: tensor<8xf32>, %s: tensor<4xf32>) -> (tensor<8xf32>, f32) {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %x = tensor.extract %a[%c0] : tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = call @update(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %d = tensor.insert_slice %c into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %e = linalg.exp ins(%d : tensor<4xf32>) outs(%d : tensor<4xf32>) -> tensor<4xf32>
  %f = tensor.insert_slice %s into %e[3] [4] [-1] : tensor<4xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the outer slice has other updates that rely on its insert_slice
  %g = tensor.insert_slice %f into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %g, %x : tensor<8xf32>, f32
}

func.func @nest_in_conflict(%t: tensor<8xf32>, %s: tensor<2xf32>) -> (tensor<2xf32>, tensor<8xf32>) {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %old = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = linalg.exp ins(%s : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  %d = tensor.insert_slice %c into %a[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %e = tensor.insert_slice %d into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %old, %e : tensor<2xf32>, tensor<8xf32>
}
