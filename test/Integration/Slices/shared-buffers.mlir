// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize | FileCheck %s
// RUN: %merge-slices %s | mlir-opt --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize | FileCheck %s
// RUN: %merge-slices %s | FileCheck %s --check-prefix=MERGED

// One copy of %half saves both quarters from a write that reaches %t by another
// name. Merging would make that two.

!t = tensor<16xf32>
!half = tensor<8xf32>
!quarter = tensor<4xf32>

func.func private @use(!quarter {bufferization.access = "read"}, !quarter {bufferization.access = "read"})

// CHECK-LABEL: func @branch
// CHECK: memref.copy
// CHECK-NOT: memref.copy
func.func @branch(%t: !t, %u: !t, %v: f32, %c: i1) -> !t {
  %half = tensor.extract_slice %t[8] [8] [1] : !t to !half
  %a = tensor.extract_slice %half[0] [4] [1] : !half to !quarter
  %b = tensor.extract_slice %half[4] [4] [1] : !half to !quarter
  %either = scf.if %c -> !t {
    scf.yield %t : !t
  } else {
    scf.yield %u : !t
  }
  %new = linalg.fill ins(%v : f32) outs(%either : !t) -> !t
  call @use(%a, %b) : (!quarter, !quarter) -> ()
  return %new : !t
}

// CHECK-LABEL: func @branch_first
// CHECK: memref.copy
// CHECK-NOT: memref.copy
func.func @branch_first(%t: !t, %u: !t, %v: f32, %c: i1) -> !t {
  %either = scf.if %c -> !t {
    scf.yield %u : !t
  } else {
    scf.yield %t : !t
  }
  %half = tensor.extract_slice %either[8] [8] [1] : !t to !half
  %a = tensor.extract_slice %half[0] [4] [1] : !half to !quarter
  %b = tensor.extract_slice %half[4] [4] [1] : !half to !quarter
  %new = linalg.fill ins(%v : f32) outs(%t : !t) -> !t
  call @use(%a, %b) : (!quarter, !quarter) -> ()
  return %new : !t
}

// CHECK-LABEL: func @reshape
// CHECK: memref.copy
// CHECK-NOT: memref.copy
func.func @reshape(%t: !t {bufferization.buffer_layout = affine_map<(i) -> (i)>}, %v: f32, %shape: tensor<1xindex> {bufferization.buffer_layout = affine_map<(i) -> (i)>}) -> !t {
  %half = tensor.extract_slice %t[8] [8] [1] : !t to !half
  %a = tensor.extract_slice %half[0] [4] [1] : !half to !quarter
  %b = tensor.extract_slice %half[4] [4] [1] : !half to !quarter
  %same = tensor.reshape %t(%shape) : (!t, tensor<1xindex>) -> !t
  %new = linalg.fill ins(%v : f32) outs(%same : !t) -> !t
  call @use(%a, %b) : (!quarter, !quarter) -> ()
  return %new : !t
}

// CHECK-LABEL: func @buffer
// CHECK: memref.copy
// CHECK-NOT: memref.copy
func.func @buffer(%t: !t) {
  %half = tensor.extract_slice %t[8] [8] [1] : !t to !half
  %a = tensor.extract_slice %half[0] [4] [1] : !half to !quarter
  %b = tensor.extract_slice %half[4] [4] [1] : !half to !quarter
  %memory = bufferization.to_buffer %t : !t to memref<16xf32, strided<[?], offset: ?>>
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%memory : memref<16xf32, strided<[?], offset: ?>>)
  call @use(%a, %b) : (!quarter, !quarter) -> ()
  return
}

// The second user of %whole is no read, so this is no plain nest.
// CHECK-LABEL: func @stage_is_put_back_too
// MERGED-LABEL: func @stage_is_put_back_too
// MERGED: %[[WHOLE:.*]] = tensor.extract_slice %arg0[0] [16]
// MERGED: insert_slice %arg1 into %[[WHOLE]]
func.func @stage_is_put_back_too(%t: !t, %tile: !quarter) -> (!t, !t) {
  %whole = tensor.extract_slice %t[0] [16] [1] : !t to !t
  %same = tensor.insert_slice %whole into %t[0] [16] [1] : !t into !t
  %updated = tensor.insert_slice %tile into %whole[2] [4] [1] : !quarter into !t
  %new = tensor.insert_slice %updated into %t[0] [16] [1] : !t into !t
  return %same, %new : !t, !t
}

func.func private @update(%tile: !quarter, %v: f32) -> !quarter {
  %new = linalg.fill ins(%v : f32) outs(%tile : !quarter) -> !quarter
  return %new : !quarter
}

// The call stays although its result is covered, and needs the outer insert.
// CHECK-LABEL: func @covered_call
// CHECK-NOT: memref.alloc
func.func @covered_call(%t: !t, %piece: !quarter, %v: f32) -> !t {
  %tile = tensor.extract_slice %t[4] [4] [1] : !t to !quarter
  %updated = call @update(%tile, %v) : (!quarter, f32) -> !quarter
  %covered = tensor.insert_slice %piece into %updated[3] [4] [-1] : !quarter into !quarter
  %new = tensor.insert_slice %covered into %t[4] [4] [1] : !quarter into !t
  return %new : !t
}

// A write in one branch does not come before the other.
// CHECK-LABEL: func @update_in_a_branch
// MERGED-LABEL: func @update_in_a_branch
// MERGED: %[[NEW:.*]] = scf.if
// MERGED: extract_slice %[[NEW]][8] [4]
// MERGED: extract_slice %[[NEW]][12] [4]
func.func @update_in_a_branch(%t: !t, %v: f32, %c: i1) {
  %new = scf.if %c -> !t {
    %filled = linalg.fill ins(%v : f32) outs(%t : !t) -> !t
    scf.yield %filled : !t
  } else {
    scf.yield %t : !t
  }
  %half = tensor.extract_slice %new[8] [8] [1] : !t to !half
  %a = tensor.extract_slice %half[0] [4] [1] : !half to !quarter
  %b = tensor.extract_slice %half[4] [4] [1] : !half to !quarter
  call @use(%a, %b) : (!quarter, !quarter) -> ()
  return
}

// The update goes with the insert, so it must not hold back the second read.
// CHECK-LABEL: func @reads_beside_an_update
// CHECK-NOT: memref.copy
// MERGED-LABEL: func @reads_beside_an_update
// MERGED-NEXT: extract_slice %arg0[8]
// MERGED-NEXT: extract_slice %arg0[12]
// MERGED-NEXT: call @use
func.func @reads_beside_an_update(%t: !t, %v: f32) {
  %half = tensor.extract_slice %t[0] [8] [1] : !t to !half
  %filled = linalg.fill ins(%v : f32) outs(%half : !half) -> !half
  %new = tensor.insert_slice %filled into %t[0] [8] [1] : !half into !t
  %a = tensor.extract_slice %new[8] [4] [1] : !t to !quarter
  %b = tensor.extract_slice %new[12] [4] [1] : !t to !quarter
  call @use(%a, %b) : (!quarter, !quarter) -> ()
  return
}
