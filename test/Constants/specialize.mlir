// DEFINE: %{run} = %opt --allow-unregistered-dialect --split-input-file \
// DEFINE:   --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir --transform-interpreter=entry-point=specialize
// RUN: %{run} %s --remarks-filter=scalpel > %t 2> %t.why
// RUN: FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=WHY < %t.why
// A second application changes nothing.
// RUN: %{run} %t | diff - %t

// The original serves the first set, and calls that agree share a copy. The
// copies then disagree about @leaf.
// CHECK-LABEL: func.func private @norm(%arg0: f32)
// CHECK-NEXT: call @leaf(%arg0)
// CHECK: func.func private @[[NORM:norm_[0-9]+]](%arg0: f32) -> f32 attributes {scalpel.clone_of = "norm"}
// CHECK-NEXT: call @[[LEAF:leaf_[0-9]+]](%arg0)
// WHY: cloned @norm as @norm_
func.func private @norm(%x: f32, %eps: f32) -> f32 {
  %0 = call @leaf(%x, %eps) : (f32, f32) -> f32
  return %0 : f32
}
// CHECK: func.func private @leaf(%arg0: f32)
// CHECK-NEXT: arith.constant 1.000000e-03
// CHECK: func.func private @[[LEAF]](%arg0: f32)
// CHECK-NEXT: arith.constant 2.500000e-01
func.func private @leaf(%x: f32, %eps: f32) -> f32 {
  %0 = arith.addf %x, %eps : f32
  return %0 : f32
}
// CHECK-NOT: func.func
// CHECK: func.func @entry
// CHECK-NEXT: call @norm(%arg0)
// CHECK-NEXT: call @[[NORM]](%0)
// CHECK-NEXT: call @norm(%1)
func.func @entry(%x: f32) -> f32 {
  %e1 = arith.constant 1.0e-3 : f32
  %e2 = arith.constant 0.25 : f32
  %0 = call @norm(%x, %e1) : (f32, f32) -> f32
  %1 = call @norm(%0, %e2) : (f32, f32) -> f32
  %2 = call @norm(%1, %e1) : (f32, f32) -> f32
  return %2 : f32
}

// -----

// A public function stays as it is for the callers that cannot be seen. Its
// recursion swaps the arguments, which makes two sets.
// CHECK-LABEL: func.func @swap(%arg0: i32, %arg1: i32)
// CHECK: call @swap(%arg1, %arg0)
// CHECK: func.func private @[[ONE:.*]]()
// CHECK-NEXT: arith.constant 1 :
// CHECK: call @[[TWO:.*]]() :
// CHECK: func.func private @[[TWO]]()
// CHECK-NEXT: arith.constant 2 :
// CHECK: call @[[ONE]]()
func.func @swap(%a: i32, %b: i32) {
  "npu.use"(%a) : (i32) -> ()
  call @swap(%b, %a) : (i32, i32) -> ()
  return
}
// CHECK: func.func @entry
// CHECK-NEXT: call @[[ONE]]()
// CHECK-NEXT: call @swap(%arg0, %arg0)
func.func @entry(%x: i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  call @swap(%one, %two) : (i32, i32) -> ()
  call @swap(%x, %x) : (i32, i32) -> ()
  return
}

// -----

// CHECK-LABEL: func.func private @crowded(%arg0: i32)
// CHECK-NOT: func.func private
// WHY: @crowded is not specialized: its calls pass more than 3 sets of constants (max_clones)
func.func private @crowded(%a: i32) {
  "npu.use"(%a) : (i32) -> ()
  return
}
// CHECK-COUNT-3: func.func private @full{{.*}}()
func.func private @full(%a: i32) {
  "npu.use"(%a) : (i32) -> ()
  return
}
// CHECK-NOT: func.func private
func.func @entry() {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %3 = arith.constant 3 : i32
  call @crowded(%0) : (i32) -> ()
  call @crowded(%1) : (i32) -> ()
  call @crowded(%2) : (i32) -> ()
  call @crowded(%3) : (i32) -> ()
  call @full(%0) : (i32) -> ()
  call @full(%1) : (i32) -> ()
  call @full(%2) : (i32) -> ()
  return
}
