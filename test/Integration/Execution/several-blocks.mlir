// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/check.mlir \
// RUN:   --transform-interpreter --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s
// RUN: scalpel-opt %s --canonicalize --time -o /dev/null 2>&1 | FileCheck %s --check-prefix=COST

// Upstream's bufferization would let each write destroy a tensor that is read
// later.

!t = tensor<2xi32>

func.func private @expect(%t: !t, %expected: i32) {
  %at = arith.constant 0 : index
  %first = tensor.extract %t[%at] : !t
  %holds = arith.cmpi eq, %first, %expected : i32
  cf.assert %holds, "the tensor was overwritten"
  return
}

func.func private @twice(%t: !t) -> (!t, !t) {
  return %t, %t : !t, !t
}

// CHECK: @argument is the same
func.func @argument(%t: !t) -> !t {
  %at = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %first = tensor.extract %t[%at] : !t
  %next = arith.addi %first, %one : i32
  cf.br ^write
^write:
  %new = tensor.insert %next into %t[%at] : !t
  call @expect(%t, %first) : (!t, i32) -> ()
  return %new : !t
}

// CHECK: @results_of_a_call is the same
func.func @results_of_a_call() -> !t {
  %at = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %ones = tensor.splat %one : !t
  %0, %1 = call @twice(%ones) : (!t) -> (!t, !t)
  cf.br ^rename(%0 : !t)
^rename(%read: !t):
  cf.br ^write
^write:
  %new = tensor.insert %five into %1[%at] : !t
  call @expect(%read, %one) : (!t, i32) -> ()
  return %new : !t
}

func.func private @first(%t: !t) -> i32 {
  %at = arith.constant 0 : index
  %first = tensor.extract %t[%at] : !t
  return %first : i32
}

// A call that only reads, and an update in one arm of an scf.if, need no copy.
// CHECK: @in_place is the same
// COST: @in_place {{.*}} 0 -> 0 {{ *}}0 -> 0
func.func @in_place(%t: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^turn(%c0, %t : index, !t)
^turn(%i: index, %old: !t):
  %first = call @first(%old) : (!t) -> i32
  %again = arith.cmpi eq, %i, %c0 : index
  %new = scf.if %again -> !t {
    %written = tensor.insert %first into %old[%c1] : !t
    scf.yield %written : !t
  } else {
    scf.yield %old : !t
  }
  cf.cond_br %again, ^turn(%c1, %new : index, !t), ^end
^end:
  return %new : !t
}
