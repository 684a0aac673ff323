//===- CastOps.td - Cast ops -------------------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_CASTOPS
#define SCALPEL_TRANSFORMOPS_CASTOPS

include "scalpel/TransformOps/Base.td"

def FoldCastExpandOp : Scalpel_SiteRewriteOp<"fold_cast_expand"> {
  let summary = "Folds memref casts that only forget into the views after them";
  let description = [{
    Folds a `memref.cast` that only forgets static sizes, strides or an offset
    into the `memref.expand_shape`, `collapse_shape`, `subview` or `transpose`
    that uses it, and on down the views of that view. Each view gets the most
    static type that is true. A cast back is added for users that need the old
    type.

    ```mlir
    %c = memref.cast %m : memref<12x2xf32> to memref<?x2xf32>
    %e = memref.expand_shape %c [[0, 1], [2]] output_shape [%n, 4, 2]
        : memref<?x2xf32> into memref<?x4x2xf32>
    ```

    becomes

    ```mlir
    %e = memref.expand_shape %m [[0, 1], [2]] output_shape [3, 4, 2]
        : memref<12x2xf32> into memref<3x4x2xf32>
    ```

    A target that is a view is a site, a cast stands for the views that use it,
    and any other op for the sites inside it.

    #### Return modes

    Reads `targets` and returns the changed views, which are updated in place.
    A site that cannot be folded is left alone, with a missed remark. With
    `require_change`, fails silenceably if nothing changed.
  }];
}

def ApplyFoldCastExpandPatternsOp
    : Scalpel_PatternSetOp<"memref.fold_cast_expand"> {
  let summary = "Collects the patterns of transform.fold_cast_expand";
  let description = [{
    Collects patterns that do what `transform.fold_cast_expand` does. Their
    roots are the views.

    ```mlir
    %c = memref.cast %m : memref<2x3xf32> to memref<?x?xf32>
    %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
    ```

    becomes

    ```mlir
    %f = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
    ```

    #### Return modes

    Those of the enclosing `transform.apply_patterns` or
    `transform.apply_patterns_at`.
  }];
}

def RepairRankCastsOp : Scalpel_SiteRewriteOp<"repair_rank_casts"> {
  let summary = "Replaces reshaping casts through unranked memrefs with views";
  let description = [{
    Casting a memref to an unranked type and back to another shape verifies,
    but is undefined at run time. This op replaces such a pair of casts with the
    view that was meant: a `memref.collapse_shape`, an `expand_shape` or both,
    which keep the source's offset and strides.

    ```mlir
    %u = memref.cast %m : memref<1x1x512x2048xf32> to memref<*xf32>
    %r = memref.cast %u : memref<*xf32> to memref<512x2048xf32>
    ```

    becomes

    ```mlir
    %r = memref.collapse_shape %m [[0, 1, 2], [3]]
        : memref<1x1x512x2048xf32> into memref<512x2048xf32>
    ```

    Either cast names its pair as a target, and any other op stands for the
    pairs inside it. Run it before anything that folds: MLIR's folder turns the
    pair into invalid IR.

    #### Return modes

    Reads `targets` and returns the new reshapes. Fails silenceably, changing
    nothing, if the shapes of a pair cannot be shown to have equal volumes or
    its layout cannot be reshaped; a note at each such pair shows both types.
    With `require_change`, also fails silenceably if nothing changed.
  }];
}

#endif // SCALPEL_TRANSFORMOPS_CASTOPS
