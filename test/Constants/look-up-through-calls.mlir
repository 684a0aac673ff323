// RUN: %opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   --transform-preload-library=transform-library-paths=%S/Inputs/probe.mlir --transform-interpreter > %t
// Looking up changes nothing.
// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | diff - %t

func.func @forward(%x: tensor<4xf32>) {
  %eps = arith.constant dense<1.0e-3> : tensor<4xf32>
  call @outer(%x, %eps) {npu.core = 0} : (tensor<4xf32>, tensor<4xf32>) -> ()
  %same = arith.constant dense<1.0e-3> : tensor<4xf32>
  call @inner(%same) : (tensor<4xf32>) -> ()
  return
}
func.func private @outer(%x: tensor<4xf32>, %eps: tensor<4xf32>) {
  call @inner(%eps) : (tensor<4xf32>) -> ()
  return
}
func.func private @inner(%eps: tensor<4xf32>) {
  // expected-remark @below {{dense<1.000000e-03> : tensor<4xf32>}}
  "test.probe"(%eps) : (tensor<4xf32>) -> ()
  return
}

// -----

// An argument that is handed back is followed to the call that passed it, even
// if the callee is public and recursive.
func.func @same(%a: i32, %again: i1) -> i32 {
  %r = scf.if %again -> i32 {
    %no = arith.constant false
    %inner = func.call @same(%a, %no) : (i32, i1) -> i32
    scf.yield %inner : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
func.func private @widen(%a: i32) -> i64 {
  %r = arith.extsi %a : i32 to i64
  return %r : i64
}
func.func @entry(%c: i1) {
  %three = arith.constant 3 : i32
  %minus = arith.constant -4 : i32
  %0 = call @same(%three, %c) : (i32, i1) -> i32
  %1 = call @same(%minus, %c) : (i32, i1) -> i32
  %2 = call @widen(%1) : (i32) -> i64
  // expected-remark @below {{3 : i32}}
  "test.probe"(%0) : (i32) -> ()
  // expected-remark @below {{-4 : i64}}
  "test.probe"(%2) : (i64) -> ()
  return
}

// -----

func.func private @even(%k: f32) {
  call @odd(%k) : (f32) -> ()
  return
}
func.func private @odd(%k: f32) {
  // expected-remark @below {{2.500000e+00 : f32}}
  "test.probe"(%k) : (f32) -> ()
  call @even(%k) : (f32) -> ()
  return
}
func.func private @never_called(%k: f32) {
  call @odd(%k) : (f32) -> ()
  return
}
func.func @entry() {
  %k = arith.constant 2.5 : f32
  call @even(%k) : (f32) -> ()
  return
}

// -----

// Each module has its own @f, and any dialect's calls serve.
module {
  llvm.func @f(%k: i64) attributes {sym_visibility = "private"} {
    // expected-remark @below {{1 : i64}}
    "test.probe"(%k) : (i64) -> ()
    llvm.return
  }
  llvm.func @entry() {
    %k = llvm.mlir.constant(1 : i64) : i64
    llvm.call @f(%k) : (i64) -> ()
    llvm.return
  }
}
func.func nested @f(%k: i64) {
  // expected-remark @below {{2 : i64}}
  "test.probe"(%k) : (i64) -> ()
  return
}
func.func @entry() {
  %k = arith.constant 2 : i64
  "test.regions"() ({
    func.call @f(%k) : (i64) -> ()
    "test.end"() : () -> ()
  }, {}) : () -> ()
  return
}
