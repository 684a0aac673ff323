// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// RUN:   --transform-interpreter=entry-point=specialize > %t
// RUN: FileCheck %s < %t
// RUN: %opt %t --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// RUN:   --transform-interpreter=entry-point=specialize | diff - %t

// Each result is known only once its call has gone to the clone, so the later
// calls get there in rounds that make no new clone.

func.func private @narrow(%a: i32) -> i32 {
  %0 = arith.trunci %a : i32 to i8
  %1 = arith.extsi %0 : i8 to i32
  return %1 : i32
}

// CHECK-LABEL: func.func @entry
// CHECK: call @narrow(%arg0)
// CHECK-COUNT-4: call @narrow_0()
func.func @entry(%x: i32) -> i32 {
  %k = arith.constant 3 : i32
  call @narrow(%x) : (i32) -> i32
  %0 = call @narrow(%k) : (i32) -> i32
  %1 = call @narrow(%0) : (i32) -> i32
  %2 = call @narrow(%1) : (i32) -> i32
  %3 = call @narrow(%2) : (i32) -> i32
  return %3 : i32
}
