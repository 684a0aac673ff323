// RUN: %interpret %s --split-input-file --verify-diagnostics --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// Every op but the target and its producer stays, dead or foldable.
// CHECK-LABEL: func @two_chains
// CHECK-NEXT: extract_slice %arg0[2] [2] [1] {pick} : {{.*}}targeting.mlir{{.*}}":[[@LINE+11]]:9)
// CHECK-NEXT: %[[B:.*]] = tensor.extract_slice %arg0[4] [8] [1]
// CHECK-NEXT: extract_slice %[[B]][2] [2] [1]
// CHECK-NEXT: arith.muli
// CHECK-NEXT: arith.constant 0
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.constant 7
func.func @two_chains(%t: tensor<16xf32>, %x: i32) -> (tensor<2xf32>, tensor<2xf32>, i32, i32) {
  %a0 = tensor.extract_slice %t[1] [8] [1] : tensor<16xf32> to tensor<8xf32>
  // expected-remark@+2 {{changed}}
  // expected-remark@+1 {{still held}}
  %a1 = tensor.extract_slice %a0[1] [2] [1] {pick} : tensor<8xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %t[4] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %b1 = tensor.extract_slice %b0[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %dead = arith.muli %x, %x : i32
  %c0 = arith.constant 0 : i32
  %foldable = arith.addi %x, %c0 : i32
  %c7 = arith.constant 7 : i32
  return %a1, %b1, %foldable, %c7 : tensor<2xf32>, tensor<2xf32>, i32, i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %all = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    %pick = transform.structured.match attributes {pick} in %root : (!op) -> !op
    %changed = transform.merge_consecutive_slices %pick {require_change} : (!op) -> !op
    transform.debug.emit_remark_at %changed, "changed" : !op
    transform.debug.emit_remark_at %pick, "still held" : !op
    %left = transform.num_associations %all : (!op) -> !transform.param<i64>
    // expected-remark@+1 {{3 : i64}}
    transform.debug.emit_param_as_remark %left : !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @folds_to_argument
// CHECK-NEXT: return %arg0
// expected-remark@+2 {{the value}}
// expected-note@+1 {{block argument #0}}
func.func @folds_to_argument(%line: tensor<7xf32>, %n: index) -> tensor<7xf32> {
  %a = tensor.extract_slice %line[0] [%n] [1] : tensor<7xf32> to tensor<?xf32>
  %b = tensor.extract_slice %a[0] [7] [1] : tensor<?xf32> to tensor<7xf32>
  return %b : tensor<7xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %all = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    %a, %b = transform.split_handle %all : (!op) -> (!op, !op)
    %value = transform.get_result %b[0] : (!op) -> !transform.any_value
    transform.merge_consecutive_slices %all {require_change} : (!op) -> !op
    transform.debug.emit_remark_at %value, "the value" : !transform.any_value
    %left = transform.num_associations %all : (!op) -> !transform.param<i64>
    // expected-remark@+1 {{0 : i64}}
    transform.debug.emit_param_as_remark %left : !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @loop_target
// CHECK: %[[P:.*]] = tensor.extract_slice %arg0[1] [5] [1]
// CHECK-NEXT: extract_slice %[[P]][2] [2] [1]
// CHECK-NEXT: scf.for %[[I:[a-z0-9]+]] =
// CHECK-NEXT: %[[OFFSET:.*]] = affine.apply affine_map<(d0) -> (d0 + 3)>(%[[I]])
// CHECK-NEXT: %[[B:.*]] = tensor.extract_slice %arg0[%[[OFFSET]]] [2] [1]
// CHECK-NEXT: arith.addf %[[B]], %[[B]]
func.func @loop_target(%line: tensor<12xf32>, %n: index) -> tensor<2xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %p = tensor.extract_slice %line[1] [5] [1] : tensor<12xf32> to tensor<5xf32>
  %init = tensor.extract_slice %p[2] [2] [1] : tensor<5xf32> to tensor<2xf32>
  %r = scf.for %i = %zero to %n step %one iter_args(%acc = %init) -> tensor<2xf32> {
    %a = tensor.extract_slice %line[%i] [6] [1] : tensor<12xf32> to tensor<6xf32>
    %b = tensor.extract_slice %a[3] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %c = tensor.extract_slice %a[3] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %s = arith.addf %b, %c : tensor<2xf32>
    %t = arith.addf %acc, %s : tensor<2xf32>
    scf.yield %t : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.merge_consecutive_slices %loop : (!op) -> !op
    transform.apply_cse to %loop : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @loop_target_of_patterns
// CHECK: %[[P:.*]] = tensor.extract_slice %arg0[1] [5] [1]
// CHECK-NEXT: extract_slice %[[P]][2] [2] [1]
// CHECK: scf.for
// CHECK-NEXT: affine.apply
// CHECK-NEXT: %[[B:.*]] = tensor.extract_slice %arg0
// CHECK-NEXT: arith.addf %[[B]], %[[B]]
// CHECK-NEXT: memref.subview %arg2[3] [2] [1]
// CHECK-NEXT: call
func.func private @use(memref<2xf32, strided<[1], offset: 3>>)
func.func @loop_target_of_patterns(%line: tensor<12xf32>, %n: index, %m: memref<8xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %p = tensor.extract_slice %line[1] [5] [1] : tensor<12xf32> to tensor<5xf32>
  %init = tensor.extract_slice %p[2] [2] [1] : tensor<5xf32> to tensor<2xf32>
  %r = scf.for %i = %zero to %n step %one iter_args(%acc = %init) -> tensor<2xf32> {
    %a = tensor.extract_slice %line[%i] [6] [1] : tensor<12xf32> to tensor<6xf32>
    %b = tensor.extract_slice %a[3] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %c = tensor.extract_slice %a[3] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %s = arith.addf %b, %c : tensor<2xf32>
    %u = memref.subview %m[1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 1>>
    %v = memref.subview %u[2] [2] [1] : memref<4xf32, strided<[1], offset: 1>> to memref<2xf32, strided<[1], offset: 3>>
    func.call @use(%v) : (memref<2xf32, strided<[1], offset: 3>>) -> ()
    scf.yield %s : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.apply_patterns to %loop {
      transform.apply_patterns.tensor.merge_consecutive_slices
      transform.apply_patterns.memref.merge_consecutive_slices
    } {apply_cse} : !op
    transform.yield
  }
}

// -----

func.func @nothing_to_merge(%t: tensor<8xf32>) -> tensor<4xf32> {
  // expected-note@+1 {{its source is not a slice}}
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %a : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error@+1 {{nothing changed}}
    transform.merge_consecutive_slices %root {require_change} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error@+1 {{has no option 'require_changes'}}
    transform.merge_consecutive_slices %root {require_changes} : (!op) -> !op
    transform.yield
  }
}

// -----

// A result without uses is still checked against its type.
func.func @ignored_result(%t: tensor<16xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %t[1] [8] [1] : tensor<16xf32> to tensor<8xf32>
  // expected-note@+1 {{payload operation}}
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error@+1 {{expected memref.subview vs tensor.extract_slice}}
    transform.merge_consecutive_slices %root : (!op) -> !transform.op<"memref.subview">
    transform.yield
  }
}

// -----

// The second insert gives way to the first, which the handle holds already.
// CHECK-LABEL: func @held_once
// CHECK: linalg.copy
func.func @held_once(%t: tensor<8xf32>, %piece: tensor<2xf32>) -> tensor<8xf32> {
  %a = tensor.insert_slice %piece into %t[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %read = tensor.extract_slice %a[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.insert_slice %read into %a[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %b : tensor<8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %inserts = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!op) -> !op
    transform.merge_consecutive_slices %inserts {require_change} : (!op) -> !op
    transform.structured.insert_slice_to_copy %inserts : (!op) -> !op
    transform.yield
  }
}
