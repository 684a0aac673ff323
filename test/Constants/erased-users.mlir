// Erasing what a call no longer needs can remove what stood in the way.
// DEFINE: %{run} = %opt --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// DEFINE:   --transform-interpreter=entry-point=specialize --split-input-file
// RUN: %{run} %s > %t
// RUN: FileCheck %s < %t
// RUN: %{run} %t | diff - %t

func.func private @use(i32)
func.func private @sink(%k: i32) {
  call @use(%k) : (i32) -> ()
  return
}

// Four sets of constants are too many, but only two values of %a are left once
// the branch has gone.
// CHECK-LABEL: func.func private @crowded(%arg0: i32, %arg1: i1)
// CHECK-NEXT: %[[A:.*]] = arith.constant 1 : i32
// CHECK: call @use(%[[A]])
// CHECK-LABEL: func.func private @crowded_0(%arg0: i32, %arg1: i1)
// CHECK-NEXT: %[[A:.*]] = arith.constant 2 : i32
// CHECK: call @use(%[[A]])
func.func private @crowded(%a: i32, %b: i32, %c: i1) {
  %five = arith.constant 5 : i32
  %r = scf.if %c -> i32 {
    %unused = arith.addi %b, %b : i32
    scf.yield %five : i32
  } else {
    scf.yield %five : i32
  }
  call @sink(%r) : (i32) -> ()
  call @use(%a) : (i32) -> ()
  return
}

func.func @entry(%c: i1) {
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  call @crowded(%1, %1, %c) : (i32, i32, i1) -> ()
  call @crowded(%1, %2, %c) : (i32, i32, i1) -> ()
  call @crowded(%2, %1, %c) : (i32, i32, i1) -> ()
  call @crowded(%2, %2, %c) : (i32, i32, i1) -> ()
  return
}

// -----

func.func private @use(index)
func.func private @sink(%k: index) {
  call @use(%k) : (index) -> ()
  return
}

// The branch holds the one user that rejects the constant.
// CHECK-LABEL: func.func private @rejected(%arg0: i1)
// CHECK-NEXT: %[[STEP:.*]] = arith.constant 0 : index
// CHECK-NEXT: call @sink()
// CHECK-NEXT: call @use(%[[STEP]])
func.func private @rejected(%step: index, %c: i1) {
  %five = arith.constant 5 : index
  %r = scf.if %c -> index {
    scf.parallel (%i) = (%five) to (%five) step (%step) {
    }
    scf.yield %five : index
  } else {
    scf.yield %five : index
  }
  call @sink(%r) : (index) -> ()
  call @use(%step) : (index) -> ()
  return
}

func.func @entry(%c: i1) {
  %zero = arith.constant 0 : index
  call @rejected(%zero, %c) : (index, i1) -> ()
  return
}
