// Each merge here would cost an allocation or a copy, so nothing may change.
// RUN: mlir-opt %s > %t
// RUN: %merge-slices %s --remarks-filter=scalpel 2> %t.remarks | diff %t -
// RUN: FileCheck %s < %t.remarks

// The outer slice is also what keeps the last insert in place.
func.func @second_insert(%t: tensor<16xf32>) -> tensor<16xf32> {
  %a = tensor.extract_slice %t[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %b = tensor.extract_slice %a[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %c = linalg.exp ins(%b : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  %d = tensor.insert_slice %c into %a[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}also matches another insert_slice
  %e = tensor.insert_slice %d into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %f = tensor.extract_slice %e[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %g = tensor.insert_slice %f into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %g : tensor<16xf32>
}

// The second insert copies a buffer onto itself, which folds away.
func.func @into_itself(%t: tensor<16xf32>, %u: tensor<16xf32>, %i: index, %n: index) -> tensor<16xf32> {
  %r = scf.for %k = %i to %n step %n iter_args(%acc = %t) -> tensor<16xf32> {
    %a = tensor.insert_slice %acc into %u[0] [16] [1] : tensor<16xf32> into tensor<16xf32>
    // CHECK: :[[@LINE+1]]:{{.*}}inserted into itself
    %next = tensor.insert_slice %a into %a[0] [16] [1] : tensor<16xf32> into tensor<16xf32>
    scf.yield %next : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// The read inside the window would keep the update of the destination alive.
func.func @reads_on_both_sides(%t: tensor<16xf32>, %i: index) -> (f32, f32) {
  %a = tensor.extract_slice %t[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %b = linalg.exp ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  %c = tensor.insert_slice %b into %t[8] [8] [1] : tensor<8xf32> into tensor<16xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}the destination is overwritten in place
  %outside = tensor.extract_slice %c[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %inside = tensor.extract_slice %c[8] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %x = tensor.extract %outside[%i] : tensor<8xf32>
  %y = tensor.extract %inside[%i] : tensor<4xf32>
  return %x, %y : f32, f32
}

// Each turn needs the contents that the turn before overwrote.
func.func @overwritten_by_last_turn(%t: tensor<16xf32>, %u: tensor<16xf32>, %i: index, %n: index) -> tensor<16xf32> {
  %r = scf.for %k = %i to %n step %n iter_args(%acc = %t) -> tensor<16xf32> {
    %a = tensor.extract_slice %u[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %b = linalg.copy ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
    %c = tensor.extract_slice %b[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %d = tensor.extract_slice %c[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
    // CHECK: :[[@LINE+1]]:{{.*}}the insert changes nothing
    %e = tensor.insert_slice %d into %c[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %next = tensor.insert_slice %e into %acc[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %next : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// The select would come to join the buffers of both arguments.
func.func @select_of_inserted(%t: tensor<16xf32>, %u: tensor<16xf32>, %p: i1, %i: index) -> (f32, f32) {
  %a = tensor.insert_slice %u into %t[0] [16] [1] : tensor<16xf32> into tensor<16xf32>
  %b = scf.execute_region -> tensor<16xf32> {
    scf.yield %a : tensor<16xf32>
  }
  // CHECK: :[[@LINE+1]]:{{.*}}a select, a branch or a reshape shares a buffer
  %c = tensor.extract_slice %a[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %d = tensor.extract_slice %b[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %e = arith.select %p, %c, %d : tensor<8xf32>
  %x = tensor.extract %e[%i] : tensor<8xf32>
  %y = tensor.extract %u[%i] : tensor<16xf32>
  return %x, %y : f32, f32
}

// The one copy that saves the slice from the insert also serves both reshapes.
func.func @reshapes_of_a_copy(%t: tensor<16xf32>, %u: tensor<16xf32>, %i: index, %shape: tensor<1xindex>) -> (f32, f32, f32) {
  %a = tensor.extract_slice %t[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %b = tensor.reshape %a(%shape) : (tensor<8xf32>, tensor<1xindex>) -> tensor<8xf32>
  %c = tensor.reshape %a(%shape) : (tensor<8xf32>, tensor<1xindex>) -> tensor<8xf32>
  %d = tensor.extract_slice %u[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %e = tensor.insert_slice %d into %t[8] [8] [1] : tensor<8xf32> into tensor<16xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}a select, a branch or a reshape shares a buffer
  %f = tensor.extract_slice %e[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %x = tensor.extract %b[%i] : tensor<8xf32>
  %y = tensor.extract %c[%i] : tensor<8xf32>
  %z = tensor.extract %f[%i] : tensor<8xf32>
  return %x, %y, %z : f32, f32, f32
}

// One copy of the outer slice serves both of its users.
func.func @shared_slice(%t: tensor<16xf32>, %u: tensor<16xf32>, %p: i1, %i: index) -> (f32, f32, f32) {
  %a = tensor.extract_slice %u[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %b = tensor.extract_slice %a[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %c = arith.select %p, %t, %u : tensor<16xf32>
  %d = tensor.insert_slice %c into %t[0] [16] [1] : tensor<16xf32> into tensor<16xf32>
  %e = tensor.insert_slice %a into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %x = tensor.extract %b[%i] : tensor<4xf32>
  %y = tensor.extract %d[%i] : tensor<16xf32>
  %z = tensor.extract %e[%i] : tensor<16xf32>
  return %x, %y, %z : f32, f32, f32
}

// The insert reads and writes what may be one buffer.
func.func @insert_within_a_choice(%t: tensor<16xf32>, %u: tensor<16xf32>, %p: i1, %i: index) -> f32 {
  %a = tensor.extract_slice %u[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %b = arith.select %p, %u, %u : tensor<16xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
  %c = tensor.extract_slice %a[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %d = arith.select %p, %t, %b : tensor<16xf32>
  %e = tensor.extract_slice %d[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %f = tensor.insert_slice %c into %e[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %x = tensor.extract %f[%i] : tensor<8xf32>
  return %x : f32
}

// The slice in between is of the same buffer under another name.
func.func @rival_through_a_choice(%t: tensor<16xf32>, %i: index, %n: index) -> tensor<16xf32> {
  %r = scf.for %k = %i to %n step %n iter_args(%acc = %t) -> tensor<16xf32> {
    %same = scf.execute_region -> tensor<16xf32> {
      scf.yield %acc : tensor<16xf32>
    }
    %a = tensor.extract_slice %same[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %rival = tensor.extract_slice %acc[0] [8] [1] : tensor<16xf32> to tensor<8xf32>
    // CHECK: :[[@LINE+1]]:{{.*}}overwritten while its old contents are still needed
    %b = tensor.extract_slice %a[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %c = tensor.insert_slice %b into %rival[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
    %d = linalg.exp ins(%c : tensor<8xf32>) outs(%c : tensor<8xf32>) -> tensor<8xf32>
    %next = tensor.insert_slice %d into %acc[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
    scf.yield %next : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// The update is many choices away from the insert.
func.func @far_update(%t: tensor<16xf32>, %u: tensor<16xf32>, %p: i1, %i: index, %n: index, %shape: tensor<1xindex>) -> tensor<16xf32> {
  %r = scf.for %k = %i to %n step %n iter_args(%acc = %t) -> tensor<16xf32> {
    %a = linalg.exp ins(%u : tensor<16xf32>) outs(%u : tensor<16xf32>) -> tensor<16xf32>
    %b = arith.select %p, %a, %u : tensor<16xf32>
    %c = scf.execute_region -> tensor<16xf32> {
      scf.yield %b : tensor<16xf32>
    }
    %d = tensor.reshape %c(%shape) : (tensor<16xf32>, tensor<1xindex>) -> tensor<16xf32>
    %e = arith.select %p, %d, %acc : tensor<16xf32>
    %f = tensor.reshape %acc(%shape) : (tensor<16xf32>, tensor<1xindex>) -> tensor<16xf32>
    %g = tensor.extract_slice %f[8] [8] [1] : tensor<16xf32> to tensor<8xf32>
    // CHECK: :[[@LINE+1]]:{{.*}}the insert changes nothing
    %next = tensor.insert_slice %g into %f[8] [8] [1] : tensor<8xf32> into tensor<16xf32>
    scf.yield %next : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// The reshapes can share the new buffer, but each would copy the argument.
func.func @reshape_of_a_cover(%t: tensor<16xf32>, %i: index, %shape: tensor<1xindex>) -> f32 {
  %a = tensor.empty() : tensor<16xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}[Missed]
  %b = tensor.insert_slice %t into %a[0] [16] [1] : tensor<16xf32> into tensor<16xf32>
  %c = tensor.reshape %b(%shape) : (tensor<16xf32>, tensor<1xindex>) -> tensor<16xf32>
  %d = tensor.reshape %b(%shape) : (tensor<16xf32>, tensor<1xindex>) -> tensor<16xf32>
  %x = tensor.extract %c[%i] : tensor<16xf32>
  %y = tensor.extract %d[%i] : tensor<16xf32>
  %z = arith.addf %x, %y : f32
  return %z : f32
}
