// The result of a callee that is no target still counts as a possible value.
// RUN: %opt %s \
// RUN:   --transform-preload-library=transform-library-paths=%root/test/Constants/Inputs/propagate.mlir \
// RUN:   --transform-interpreter=entry-point=entry_only \
// RUN:   | %execute | FileCheck %s

func.func private @fallback() -> i32 {
  %0 = arith.constant 29 : i32
  return %0 : i32
}
func.func @entry(%direct: i1) -> i32 {
  %merged = scf.if %direct -> i32 {
    %0 = arith.constant 11 : i32
    scf.yield %0 : i32
  } else {
    %0 = func.call @fallback() : () -> i32
    scf.yield %0 : i32
  }
  %same = call @same(%merged) : (i32) -> i32
  return %same : i32
}
func.func private @same(%a: i32) -> i32 {
  return %a : i32
}
func.func @main() {
  %no = arith.constant false
  %0 = call @entry(%no) : (i1) -> i32
  // CHECK: 29
  vector.print %0 : i32
  return
}
