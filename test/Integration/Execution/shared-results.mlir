// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/check.mlir \
// RUN:   --transform-interpreter --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s

// Upstream's bufferization would let these functions overwrite a constant, or one
// tensor through another.

!t = tensor<2xi32>

func.func private @same(%t: !t) -> !t {
  return %t : !t
}

func.func private @constant() -> !t {
  %0 = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x2xi32> into !t
  %2 = call @same(%1) : (!t) -> !t
  return %2 : !t
}

func.func private @twice() -> (!t, !t) {
  %one = arith.constant 1 : i32
  %0 = tensor.splat %one : !t
  return %0, %0 : !t, !t
}

// Writes 5 to one tensor, and expects the other to start with 1.
func.func private @overwrite(%written: !t, %read: !t) -> !t {
  %at = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %0 = tensor.insert %five into %written[%at] : !t
  %first = tensor.extract %read[%at] : !t
  %holds = arith.cmpi eq, %first, %one : i32
  cf.assert %holds, "the tensors share their memory"
  return %0 : !t
}

// CHECK: @of_a_constant is the same
func.func @of_a_constant() -> !t {
  %0 = call @constant() : () -> !t
  %1 = call @constant() : () -> !t
  %2 = call @overwrite(%0, %1) : (!t, !t) -> !t
  return %2 : !t
}

// CHECK: @of_each_other is the same
func.func @of_each_other() -> !t {
  %0, %1 = call @twice() : () -> (!t, !t)
  %2 = call @overwrite(%0, %1) : (!t, !t) -> !t
  return %2 : !t
}

func.func private @echo(%t: !t) -> (!t, !t) {
  return %t, %t : !t, !t
}

// CHECK: @of_one_argument is the same
func.func @of_one_argument() -> !t {
  %one = arith.constant 1 : i32
  %ones = tensor.splat %one : !t
  %0, %1 = call @echo(%ones) : (!t) -> (!t, !t)
  %2 = call @overwrite(%0, %1) : (!t, !t) -> !t
  return %2 : !t
}

// CHECK: @of_a_loop is the same
func.func @of_a_loop(%t: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %0, %1 = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %t, %b = %t) -> (!t, !t) {
    %ones = tensor.splat %one : !t
    scf.yield %ones, %ones : !t, !t
  }
  %2 = call @overwrite(%0, %1) : (!t, !t) -> !t
  return %2 : !t
}

// CHECK: @of_the_next_turn is the same
func.func @of_the_next_turn(%t: !t) -> !t {
  %at = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %yes = arith.constant true
  %no = arith.constant false
  %ones = tensor.splat %one : !t
  %0, %1 = scf.while (%again = %yes, %a = %t) : (i1, !t) -> (!t, !t) {
    %written = tensor.insert %five into %a[%at] : !t
    scf.condition(%again) %written, %ones : !t, !t
  } do {
  ^bb0(%b: !t, %c: !t):
    scf.yield %no, %ones : i1, !t
  }
  %2 = call @overwrite(%0, %1) : (!t, !t) -> !t
  return %2 : !t
}

ml_program.global private mutable @state(dense<1> : !t) : !t

// CHECK: @of_a_global is the same
func.func @of_a_global() -> !t {
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %ones = tensor.splat %one : !t
  %fives = tensor.splat %five : !t
  ml_program.global_store @state = %ones : !t
  %0 = ml_program.global_load @state : !t
  ml_program.global_store @state = %fives : !t
  %1 = call @overwrite(%fives, %0) : (!t, !t) -> !t
  return %1 : !t
}

// Only the first element sees its own write to the first place.
// CHECK: @of_each_element is the same
func.func @of_each_element(%t: !t) -> !t {
  %at = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %ones = tensor.splat %one : !t
  %firsts = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : !t) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %written = tensor.insert %five into %ones[%i] : !t
    %first = tensor.extract %written[%at] : !t
    linalg.yield %first : i32
  } -> !t
  %swapped = tensor.extract_slice %firsts[1] [2] [-1] : !t to !t
  %0 = call @overwrite(%t, %swapped) : (!t, !t) -> !t
  return %0 : !t
}

// CHECK: @of_a_loops_constant is the same
func.func @of_a_loops_constant(%t: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %ones = tensor.splat %one : !t
  %0 = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %t) -> !t {
    %constant = arith.constant dense<[1, 2]> : !t
    scf.yield %constant : !t
  }
  %1 = call @overwrite(%0, %ones) : (!t, !t) -> !t
  return %1 : !t
}

// CHECK: @of_a_switch is the same
func.func @of_a_switch() -> !t {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %ones = tensor.splat %one : !t
  %0 = scf.index_switch %c0 -> !t
  default {
    scf.yield %ones : !t
  }
  %1 = call @overwrite(%0, %ones) : (!t, !t) -> !t
  return %1 : !t
}

// CHECK: @of_a_write_in_a_switch is the same
func.func @of_a_write_in_a_switch(%t: !t) -> !t {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %ones = scf.index_switch %c0 -> !t
  default {
    %filled = linalg.fill ins(%one : i32) outs(%t : !t) -> !t
    scf.yield %filled : !t
  }
  %fives = linalg.fill ins(%five : i32) outs(%t : !t) -> !t
  %0 = call @overwrite(%fives, %ones) : (!t, !t) -> !t
  return %0 : !t
}
