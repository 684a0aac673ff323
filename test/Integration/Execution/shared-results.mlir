// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/check.mlir \
// RUN:   --transform-interpreter --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s

// Upstream's bufferization would let these callers overwrite a constant, or one
// result through another.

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
