//===- SliceOps.td - Ops that merge slices -----------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_SLICEOPS
#define SCALPEL_TRANSFORMOPS_SLICEOPS

include "scalpel/TransformOps/Base.td"

def MergeConsecutiveSlicesOp
    : Scalpel_SiteRewriteOp<"merge_consecutive_slices"> {
  let summary = "Merges slices of slices, without adding copies";
  let description = [{
    Merges each targeted `tensor.extract_slice`, `tensor.insert_slice`,
    `tensor.parallel_insert_slice` and `memref.subview` with the slices that
    feed it. Any other target stands for the slices inside it. Offsets, sizes
    and strides can be dynamic, and any slice can drop unit dimensions.

    - A slice of a slice becomes one, also through casts and from inside a loop.
    - An insert of an insert that covers its destination becomes one.
    - An update nest (extract, extract, compute, insert, insert) becomes one
      extract and one insert, whichever of its ops is the target.
    - A tile that is extracted, updated several times in a row and put back
      becomes one extract and one insert for each update.
    - An extract of an insert reads the inserted value if it lies inside the
      inserted window, and the destination if it lies outside.
    - A slice that selects the whole of its operand is removed.

    ```mlir
    %a = tensor.extract_slice %t[1] [11] [2] : tensor<24xf32> to tensor<11xf32>
    %b = tensor.extract_slice %a[2] [3] [3] : tensor<11xf32> to tensor<3xf32>
    ```

    becomes

    ```mlir
    %b = tensor.extract_slice %t[5] [3] [6] : tensor<24xf32> to tensor<3xf32>
    ```

    A site is left alone, with a missed remark, if merging could make one-shot
    bufferization allocate or copy, be statically out of bounds, overflow or
    lose an encoding.

    #### Return modes

    Reads `targets` and returns the changed slices that still exist. A slice
    that goes away leaves the handles that held it. With `require_change`, fails
    silenceably if nothing changed, with the reasons as notes.
  }];
}

def ApplyMergeTensorSlicesPatternsOp
    : Scalpel_PatternSetOp<"tensor.merge_consecutive_slices"> {
  let summary = "Patterns that merge consecutive tensor slices";
  let description = [{
    The rewrite of `transform.merge_consecutive_slices` as patterns on
    `tensor.extract_slice`, `tensor.insert_slice` and
    `tensor.parallel_insert_slice`.

    ```mlir
    transform.apply_patterns to %func {
      transform.apply_patterns.tensor.merge_consecutive_slices
    } : !transform.any_op
    ```

    turns `%t[1] [8] [1]` followed by `[2] [3] [1]` into `%t[3] [3] [1]`.

    #### Return modes

    Those of the op that applies the patterns. `transform.apply_patterns_at`
    shows why a pattern did not apply.
  }];
}

def ApplyMergeSubViewsPatternsOp
    : Scalpel_PatternSetOp<"memref.merge_consecutive_slices"> {
  let summary = "A pattern that merges consecutive subviews";
  let description = [{
    The rewrite of `transform.merge_consecutive_slices` as a pattern on
    `memref.subview`.

    ```mlir
    transform.apply_patterns to %func {
      transform.apply_patterns.memref.merge_consecutive_slices
    } : !transform.any_op
    ```

    turns `%m[1] [11] [2]` followed by `[2] [3] [3]` into `%m[5] [3] [6]`.

    #### Return modes

    Those of the op that applies the pattern. `transform.apply_patterns_at`
    shows why it did not apply.
  }];
}

#endif // SCALPEL_TRANSFORMOPS_SLICEOPS
