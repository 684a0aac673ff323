// RUN: %interpret %s --split-input-file --verify-diagnostics | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @shapes(%static: memref<2x3xf32>, %rows: memref<?x3xf32>, %any: memref<?x?x?xf32>,
                    %huge: memref<4611686018427387904x4xf32>) {
    %a = memref.cast %static : memref<2x3xf32> to memref<*xf32>
    // expected-note @below {{cannot view memref<2x3xf32> as memref<8xf32>: they have 6 and 8 elements}}
    %0 = memref.cast %a : memref<*xf32> to memref<8xf32>
    %b = memref.cast %rows : memref<?x3xf32> to memref<*xf32>
    // expected-note @below {{cannot view memref<?x3xf32> as memref<6xf32>: they cannot be shown to have equally many elements}}
    %1 = memref.cast %b : memref<*xf32> to memref<6xf32>
    // expected-note @below {{they cannot be shown to have equally many elements}}
    %2 = memref.cast %b : memref<*xf32> to memref<?x2xf32>
    %c = memref.cast %any : memref<?x?x?xf32> to memref<*xf32>
    // expected-note @below {{the source does not settle the result's dynamic sizes}}
    %3 = memref.cast %c : memref<*xf32> to memref<?x?xf32>
    %d = memref.cast %huge : memref<4611686018427387904x4xf32> to memref<*xf32>
    // expected-note @below {{would not fit in 64 bits}}
    %4 = memref.cast %d : memref<*xf32> to memref<0xf32>
    return
  }

  func.func @layouts(%padded: memref<2x3xf32, strided<[8, 1], offset: 4>>) -> memref<1x2x3xf32> {
    %u = memref.cast %padded : memref<2x3xf32, strided<[8, 1], offset: 4>> to memref<*xf32>
    // expected-note @below {{cannot view memref<2x3xf32, strided<[8, 1], offset: 4>> as memref<6xf32>: dimensions 0 to 1 of the source are not known to be contiguous}}
    %0 = memref.cast %u : memref<*xf32> to memref<6xf32>
    // expected-note @below {{they differ in layout alone, which no reshape changes}}
    %1 = memref.cast %u : memref<*xf32> to memref<2x3xf32>
    // expected-note @below {{the view has type memref<1x2x3xf32, strided<[16, 8, 1], offset: 4>>, and func.return needs a layout that it is not known to have}}
    %2 = memref.cast %u : memref<*xf32> to memref<1x2x3xf32>
    return %2 : memref<1x2x3xf32>
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{a cast has no view that could replace it}}
    %reshapes = transform.repair_rank_casts %root : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @all_or_nothing
  // CHECK-COUNT-3: memref.cast
  // CHECK-NEXT: return
  func.func @all_or_nothing(%m: memref<2x3xf32>) {
    %u = memref.cast %m : memref<2x3xf32> to memref<*xf32>
    %good = memref.cast %u : memref<*xf32> to memref<6xf32>
    %bad = memref.cast %u : memref<*xf32> to memref<7xf32>
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %reshapes = transform.repair_rank_casts %scope : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @sound(%m: memref<2x3xf32>, %unranked: memref<*xf32>) {
    %u = memref.cast %m : memref<2x3xf32> to memref<*xf32>
    // expected-note @below {{casting memref<2x3xf32> to memref<?x3xf32> is valid as it is}}
    %0 = memref.cast %u : memref<*xf32> to memref<?x3xf32>
    // expected-note @below {{the unranked source is not the result of a memref.cast, so its shape is not known}}
    %1 = memref.cast %unranked : memref<*xf32> to memref<6xf32>
    return
  }

  func.func @named_by_its_first_cast(%m: memref<2x3xf32>) {
    %u = memref.cast %m {target} : memref<2x3xf32> to memref<*xf32>
    // expected-remark @below {{new reshape}}
    %0 = memref.cast %u : memref<*xf32> to memref<6xf32>
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %first = transform.structured.match attributes {target} in %root : (!op) -> !op
    %reshapes = transform.repair_rank_casts %first {require_change} : (!op) -> !op
    transform.debug.emit_remark_at %reshapes, "new reshape" : !op
    // expected-error @below {{nothing changed: no cast needs a repair}}
    %none = transform.repair_rank_casts %root {require_change} : (!op) -> !op
    transform.yield
  }
}
