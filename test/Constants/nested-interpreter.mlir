// An interpreter that runs on one function sees nothing outside it.
// RUN: not %opt %s --allow-unregistered-dialect --split-input-file 2>&1 \
// RUN:   --pass-pipeline='builtin.module(transform-preload-library{transform-library-paths=%S/Inputs/probe.mlir},func.func(transform-interpreter))' \
// RUN:   | FileCheck %s
// RUN: not %opt %s --allow-unregistered-dialect --split-input-file 2>&1 \
// RUN:   --pass-pipeline='builtin.module(transform-preload-library{transform-library-paths=%S/Inputs/propagate.mlir},func.func(transform-interpreter))' \
// RUN:   | FileCheck %s --check-prefix=PROPAGATE

// PROPAGATE: error: needs the whole module, but the script runs on a part of it
// PROPAGATE: note: the callers of this function are outside the payload root

func.func private @f(%a: i32) {
  %local = arith.constant 3 : i32
  // CHECK: remark: 3 : i32
  "test.probe"(%local) : (i32) -> ()
  // CHECK: note: @f may have callers outside the payload root; run the script on the whole module
  "test.probe"(%a) : (i32) -> ()
  return
}

// -----

func.func @f() -> i32 {
  %0 = call @f() : () -> i32
  // CHECK: note: @f is outside the payload root; run the script on the whole module
  "test.probe"(%0) : (i32) -> ()
  return %0 : i32
}

// -----

memref.global constant @g : memref<i8> = dense<1>
func.func @f() {
  %0 = memref.get_global @g : memref<i8>
  // CHECK: note: @g is outside the payload root; run the script on the whole module
  "test.probe"(%0) : (memref<i8>) -> ()
  return
}
