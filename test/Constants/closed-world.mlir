// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// RUN:   --transform-interpreter=entry-point=closed --remarks-filter=scalpel 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// CHECK-LABEL: func.func @public(%arg0: i32)
// CHECK-NEXT: %[[K:.*]] = arith.constant 1 : i32
// CHECK-NEXT: return %[[K]]
// WHY-DAG: @public keeps its signature: it is visible outside the module
func.func @public(%a: i32) -> i32 {
  return %a : i32
}

// CHECK-LABEL: func.func private @taken(%arg0: i64)
// CHECK-NEXT: %[[K:.*]] = arith.constant 2 : i64
// CHECK-NEXT: return %[[K]]
// WHY-DAG: @taken keeps its signature: its address is taken
func.func private @taken(%a: i64) -> i64 {
  return %a : i64
}

// An indirect call in the module counts as a caller of whatever it may reach.
// CHECK-LABEL: func.func private @reached(%arg0: i32)
// CHECK-NEXT: return %arg0
// WHY-DAG: argument 0 of @reached is not constant: this call passes 3 : i32
func.func private @reached(%a: i32) -> i32 {
  return %a : i32
}

// WHY-DAG: argument 0 of @entry is not constant: @entry is never called in this module
func.func @entry(%unknown: (i32) -> i32) -> ((i32) -> i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i32
  call @public(%one) : (i32) -> i32
  %taken = func.constant @taken : (i64) -> i64
  func.call_indirect %taken(%two) : (i64) -> i64
  %reached = func.constant @reached : (i32) -> i32
  call @reached(%one) : (i32) -> i32
  func.call_indirect %unknown(%three) : (i32) -> i32
  return %reached : (i32) -> i32
}
