// LLVM requires the two ends of a musttail call to keep one signature, and the
// result to be returned as it is.
// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// RUN:   --transform-interpreter --remarks-filter=scalpel 2>%t > %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: mlir-translate --mlir-to-llvmir %t.mlir

// WHY-DAG: result 0 of this call stays: musttail requires returning it
// WHY-DAG: @callee keeps its signature: a musttail call ties it to that of another function
// WHY-DAG: @caller keeps its signature: a musttail call ties it to that of another function

// CHECK-LABEL: llvm.func @callee(%arg0: i32)
// CHECK-NEXT: %[[SEVEN:.*]] = llvm.mlir.constant(7 : i32)
// CHECK-NEXT: llvm.return %[[SEVEN]]
llvm.func @callee(%k: i32) -> i32 attributes {sym_visibility = "private"} {
  llvm.return %k : i32
}

// CHECK-LABEL: llvm.func @caller(%arg0: i32)
// CHECK: %[[RESULT:.*]] = llvm.call musttail @callee(
// CHECK-NEXT: llvm.return %[[RESULT]]
llvm.func @caller(%k: i32) -> i32 attributes {sym_visibility = "private"} {
  %r = llvm.call musttail @callee(%k) : (i32) -> i32
  llvm.return %r : i32
}

llvm.func @entry() -> i32 {
  %k = llvm.mlir.constant(7 : i32) : i32
  %r = llvm.call @caller(%k) : (i32) -> i32
  llvm.return %r : i32
}
