// One turn of a loop erases an op that a later turn is to visit.
// DEFINE: %{run} = %opt %s --transform-interpreter=entry-point
// RUN: %{run}=for_each | FileCheck %s
// RUN: %{run}=for_each_match | FileCheck %s

// CHECK-LABEL: func @rank_cast
// CHECK-NEXT: %[[R:.*]] = memref.collapse_shape %arg0
// CHECK-NEXT: return %[[R]]
func.func @rank_cast(%m: memref<1x4x8xf32>) -> memref<4x8xf32> {
  %any = memref.cast %m : memref<1x4x8xf32> to memref<*xf32>
  %matrix = memref.cast %any : memref<*xf32> to memref<4x8xf32>
  return %matrix : memref<4x8xf32>
}

// CHECK-LABEL: func @cast_back
// CHECK-NEXT: %[[R:.*]] = memref.expand_shape %arg0 {{.*}} into memref<4x4xf32>
// CHECK-NEXT: return %[[R]]
func.func @cast_back(%m: memref<16xf32>, %n: index) -> memref<4x4xf32> {
  %c = memref.cast %m : memref<16xf32> to memref<?xf32>
  %e = memref.expand_shape %c [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  %d = memref.cast %e : memref<?x4xf32> to memref<4x4xf32>
  return %d : memref<4x4xf32>
}

// CHECK-LABEL: func @nest
// CHECK-NEXT: %[[TILE:.*]] = tensor.extract_slice %arg0[10] [4] [1]
// CHECK-NEXT: %[[NEW:.*]] = linalg.exp ins(%[[TILE]]
// CHECK-NEXT: %[[R:.*]] = tensor.insert_slice %[[NEW]] into %arg0[10] [4] [1]
// CHECK-NEXT: return %[[R]]
func.func @nest(%t: tensor<64xf32>) -> tensor<64xf32> {
  %a = tensor.extract_slice %t[8] [16] [1] : tensor<64xf32> to tensor<16xf32>
  %b = tensor.extract_slice %a[2] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %c = linalg.exp ins(%b : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  %d = tensor.insert_slice %c into %a[2] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %e = tensor.insert_slice %d into %t[8] [16] [1] : tensor<16xf32> into tensor<64xf32>
  return %e : tensor<64xf32>
}

// A pattern erases the loop, with the ops inside it and the store after it.
// CHECK-LABEL: func @patterns
// CHECK-NEXT: return
func.func @patterns(%m: memref<16xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %c0 step %c1 {
    %v = memref.subview %m[%i] [1] [1] : memref<16xf32> to memref<1xf32, strided<[1], offset: ?>>
    memref.store %x, %v[%c0] : memref<1xf32, strided<[1], offset: ?>>
  }
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_site(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["memref.cast", "memref.subview", "memref.alloc", "memref.store", "scf.for", "tensor.extract_slice", "tensor.insert_slice"] : !op
    transform.yield %op : !op
  }

  transform.named_sequence @rewrite(%op: !op {transform.readonly}) {
    transform.get_operand %op[all] : (!op) -> !transform.any_value
    transform.match_location %op {line = 1} : (!op) -> !op
    transform.repair_rank_casts %op : (!op) -> !op
    transform.fold_cast_expand %op : (!op) -> !op
    transform.merge_consecutive_slices %op : (!op) -> !op
    transform.apply_patterns_at %op {
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @for_each(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %sites = transform.collect_matching @is_site in %root : (!op) -> !op
    %all = transform.merge_handles %loops, %sites : !op
    transform.foreach %all : !op {
    ^bb0(%op: !op):
      transform.include @rewrite failures(propagate) (%op) : (!op) -> ()
    }
    transform.yield
  }

  transform.named_sequence @for_each_match(%root: !op {transform.consumed}) {
    transform.foreach_match in %root @is_site -> @rewrite : (!op) -> !op
    transform.yield
  }
}
