// Handles from outside a loop follow what its turns erase and replace.
// RUN: %interpret %s --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @chains
// CHECK-NEXT: extract_slice %arg0[3] [4] [1] {consumed, inner, place = 0 : i64, read}
// CHECK-NEXT: extract_slice %arg0[7] [4] [1] {consumed, inner, place = 1 : i64, read}
// CHECK-NEXT: extract_slice %arg0[11] [4] [1] {consumed, inner, place = 2 : i64, read}
// CHECK-NEXT: return
!mid = tensor<16xf32>
!tile = tensor<4xf32>
func.func @chains(%t: tensor<64xf32>) -> (!tile, !tile, !tile) {
  %a = tensor.extract_slice %t[1] [16] [1] : tensor<64xf32> to !mid
  %b = tensor.extract_slice %a[2] [4] [1] {inner} : !mid to !tile
  %c = tensor.extract_slice %t[3] [16] [1] : tensor<64xf32> to !mid
  %d = tensor.extract_slice %c[4] [4] [1] {inner} : !mid to !tile
  %e = tensor.extract_slice %t[5] [16] [1] : tensor<64xf32> to !mid
  %f = tensor.extract_slice %e[6] [4] [1] {inner} : !mid to !tile
  return %b, %d, %f : !tile, !tile, !tile
}

!op = !transform.any_op
!count = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @any(%op: !op {transform.readonly}) -> !op {
    transform.yield %op : !op
  }

  transform.named_sequence @mark(%op: !op {transform.readonly}) {
    transform.annotate %op "consumed" : !op
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %read = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    %consumed = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    %twice = transform.merge_handles %read, %read : !op
    %values = transform.get_result %twice[0] : (!op) -> !transform.any_value
    %inner = transform.structured.match attributes {inner} in %root : (!op) -> !op
    %first, %second, %third = transform.split_handle %inner : (!op) -> (!op, !op, !op)
    %shuffled = transform.merge_handles %third, %first, %second : !op
    transform.foreach %shuffled : !op {
    ^bb0(%slice: !op):
      transform.merge_consecutive_slices %slice : (!op) -> !op
    }

    %ops = transform.num_associations %twice : (!op) -> !count
    // expected-remark @below {{6 : i64}}
    transform.debug.emit_param_as_remark %ops : !count
    %results = transform.num_associations %values : (!transform.any_value) -> !count
    // expected-remark @below {{6 : i64}}
    transform.debug.emit_param_as_remark %results : !count

    transform.annotate %read "read" : !op
    %b, %d, %f = transform.split_handle %read : (!op) -> (!op, !op, !op)
    %0 = transform.param.constant 0 -> !count
    %1 = transform.param.constant 1 -> !count
    %2 = transform.param.constant 2 -> !count
    transform.annotate %b "place" = %0 : !op, !count
    transform.annotate %d "place" = %1 : !op, !count
    transform.annotate %f "place" = %2 : !op, !count
    transform.foreach %consumed : !op {
    ^bb0(%op: !op):
      transform.foreach_match restrict_root in %op @any -> @mark : (!op) -> !op
    }
    transform.yield
  }
}
