// One application finds all that propagation brings to light in dead calls,
// in whatever order it meets them.
// DEFINE: %{run} = %opt --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// DEFINE:   --transform-interpreter
// RUN: %{run} %s > %t
// RUN: FileCheck %s < %t
// RUN: %{run} %t | diff - %t

// CHECK-LABEL: func.func private @middle()
func.func private @middle(%k: i32) -> i32 {
  %r = call @hands_back(%k) : (i32) -> i32
  call @middle(%r) : (i32) -> i32
  return %k : i32
}

// CHECK-LABEL: func.func private @uncalled()
// CHECK-NEXT: arith.constant 4 : i32
func.func private @uncalled(%k: i32) {
  %r = call @middle(%k) : (i32) -> i32
  call @uncalled(%r) : (i32) -> ()
  vector.print %k : i32
  return
}

func.func private @hands_back(%k: i32) -> i32 {
  return %k : i32
}

func.func @entry() {
  %k = arith.constant 4 : i32
  call @hands_back(%k) : (i32) -> i32
  return
}
