// RUN: %interpret %s --split-input-file --verify-diagnostics | FileCheck %s

// The index of calls is kept from one turn of a loop to the next.

!op = !transform.any_op

// The clone of @middle brings a second call of @leaf.
// CHECK-LABEL: func.func private @middle()
// CHECK-NEXT: call @leaf()
// CHECK: func.func private @middle_0()
// CHECK-NEXT: call @leaf_0()
func.func private @middle(%k: i32) {
  call @leaf(%k) : (i32) -> ()
  return
}
// CHECK: func.func private @leaf()
// CHECK-NEXT: arith.constant 1 : i32
// CHECK: func.func private @leaf_0()
// CHECK-NEXT: arith.constant 2 : i32
func.func private @leaf(%k: i32) {
  vector.print %k : i32
  return
}
func.func @entry() {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  call @middle(%one) : (i32) -> ()
  call @middle(%two) : (i32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%f: !op):
      transform.propagate_call_constants %f {specialize} : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param

// Tiling replaces the calls in a body without notice.
func.func private @scale(%x: f32, %k: f32) -> f32 {
  %0 = arith.mulf %x, %k : f32
  return %0 : f32
}
// CHECK-LABEL: func.func @tiled
// CHECK-COUNT-2: scf.for
func.func @tiled(%t: tensor<8xf32>) -> tensor<8xf32> {
  %k = arith.constant 2.0 : f32
  %0 = linalg.map ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) (%x: f32, %out: f32) {
    %y = func.call @scale(%x, %k) : (f32, f32) -> f32
    linalg.yield %y : f32
  }
  %1 = linalg.map ins(%0 : tensor<8xf32>) outs(%t : tensor<8xf32>) (%x: f32, %out: f32) {
    %y = func.call @scale(%x, %k) : (f32, f32) -> f32
    linalg.yield %y : f32
  }
  return %1 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!op) -> !op
    %k = transform.get_operand %mul[1] : (!op) -> !value
    %maps = transform.structured.match ops{["linalg.map"]} in %root : (!op) -> !op
    %all = transform.foreach %maps : !op -> !param {
    ^bb0(%map: !op):
      %value = transform.get_constant_value %k : (!value) -> !param
      %tile, %loop = transform.structured.tile_using_for %map tile_sizes [4] : (!op) -> (!op, !op)
      transform.yield %value : !param
    }
    %last = transform.get_constant_value %k : (!value) -> !param
    %three = transform.merge_handles %all, %last : !param
    // expected-remark @below {{2.000000e+00 : f32, 2.000000e+00 : f32, 2.000000e+00 : f32}}
    transform.debug.emit_param_as_remark %three : !param
    transform.yield
  }
}
