// RUN: %interpret %s --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=remark:

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%m: memref<8xf32>, %n: index, %t: tensor<4xf32>) {
    %c = memref.cast %m : memref<8xf32> to memref<?xf32>

    // CHECK: :[[@LINE+1]]:10: remark: [Passed] {{.*}}FoldCastIntoView rewrote memref.expand_shape
    %0 = memref.expand_shape %c [[0, 1]] output_shape [%n, 4] {target} : memref<?xf32> into memref<?x4xf32>

    // CHECK: :[[@LINE+3]]:10: remark: [Missed] {{.*}}no pattern rewrote memref.expand_shape:
    // CHECK-SAME: [FoldCastIntoView] dimension 0 of the source has size 8, which is not a multiple of 3;
    // CHECK-SAME: [ComposeReassociativeReshapeOps<{{.*}}>] gave no reason
    %1 = memref.expand_shape %c [[0, 1]] output_shape [%n, 3] {target} : memref<?xf32> into memref<?x3xf32>

    // CHECK: :[[@LINE+1]]:10: remark: [Missed] {{.*}}[BubbleUpExtractSliceThroughExpandShape] tensor.extract_slice source not produced by expand_shape;
    %2 = tensor.extract_slice %t[0] [2] [1] {target} : tensor<4xf32> to tensor<2xf32>
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    %changed = transform.apply_patterns_at %targets {
      transform.apply_patterns.memref.fold_cast_expand
      transform.apply_patterns.tensor.bubble_up_extract_slice
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    transform.yield
  }
}
