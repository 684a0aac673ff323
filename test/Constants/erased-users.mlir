// Erasing what a call no longer needs can remove what stood in the way.
// DEFINE: %{opt} = %opt --split-input-file \
// DEFINE:   --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir
// DEFINE: %{run} = %{opt} --transform-interpreter=entry-point=specialize
// RUN: %{opt} --transform-interpreter %s | FileCheck %s --check-prefix=PLAIN
// RUN: %{run} %s --remarks-filter=scalpel > %t 2> %t.remarks
// RUN: FileCheck %s < %t
// RUN: %{run} %t | diff - %t

// No remark speaks of an obstacle that has gone.
// RUN: FileCheck %s --check-prefix=WHY < %t.remarks --implicit-check-not=max_clones \
// RUN:   --implicit-check-not='would not verify' --implicit-check-not='address taken'
// WHY: cloned @crowded as @crowded_0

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

// -----

func.func private @sink(%k: i32) {
  return
}

// The branch is the last user of the function's address.
// PLAIN-LABEL: func.func private @named()
// PLAIN-NEXT: %[[K:.*]] = arith.constant 3 : i32
// PLAIN-NEXT: arith.addi %[[K]], %[[K]]
func.func private @named(%k: i32) -> i32 {
  %sum = arith.addi %k, %k : i32
  return %sum : i32
}

func.func @entry(%c: i1) -> i32 {
  %k = arith.constant 3 : i32
  %f = func.constant @named : (i32) -> i32
  %r:2 = scf.if %c -> (i32, (i32) -> i32) {
    scf.yield %k, %f : i32, (i32) -> i32
  } else {
    scf.yield %k, %f : i32, (i32) -> i32
  }
  call @sink(%r#0) : (i32) -> ()
  %sum = call @named(%k) : (i32) -> i32
  return %sum : i32
}

// -----

func.func private @hands_back(%k: i32) -> i32 {
  %two = arith.constant 2 : i32
  call @hands_back(%two) : (i32) -> i32
  return %k : i32
}

// No call of it returns, and one application is enough to see that.
// CHECK-LABEL: func.func private @endless
// CHECK: call @hands_back()
func.func private @endless(%c: i1) -> i32 {
  %first = call @endless(%c) : (i1) -> i32
  %second = call @hands_back(%first) : (i32) -> i32
  cf.cond_br %c, ^first, ^second
^first:
  return %first : i32
^second:
  return %second : i32
}
