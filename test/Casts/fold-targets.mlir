// RUN: %interpret %s --split-input-file --verify-diagnostics | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @only_the_named_view
  // CHECK-NEXT: %[[CAST:.*]] = memref.cast %arg0
  // CHECK-NEXT: memref.collapse_shape %[[CAST]]
  // CHECK-NEXT: memref.collapse_shape %arg0 {{.*}} {target}
  func.func @only_the_named_view(%m: memref<2x3xf32>) {
    %c = memref.cast %m : memref<2x3xf32> to memref<?x?xf32>
    %0 = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
    // expected-remark @below {{changed}}
    // expected-remark @below {{still held}}
    %1 = memref.collapse_shape %c [[0, 1]] {target} : memref<?x?xf32> into memref<?xf32>
    return
  }

  // CHECK-LABEL: @a_cast_stands_for_its_views
  // CHECK-NEXT: memref.collapse_shape %arg0
  func.func @a_cast_stands_for_its_views(%m: memref<2x3xf32>) {
    %c = memref.cast %m {target} : memref<2x3xf32> to memref<?x?xf32>
    // expected-remark @below {{changed}}
    %0 = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %once = transform.structured.match attributes {target} in %root : (!op) -> !op
    %targets = transform.merge_handles %once, %once : !op
    %changed = transform.fold_cast_expand %targets {require_change} : (!op) -> !op
    transform.debug.emit_remark_at %changed, "changed" : !op
    %held = transform.merge_handles deduplicate %targets : !op
    transform.debug.emit_remark_at %held, "still held" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @no_cast(%m: memref<2x3xf32>) {
    // expected-note @below {{the source is not the result of a memref.cast}}
    %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %view = transform.structured.match ops{["memref.collapse_shape"]} in %root : (!op) -> !op
    // expected-error @below {{nothing changed}}
    %changed = transform.fold_cast_expand %view {require_change} : (!op) -> !op
    transform.yield
  }
}
