// A structured op with over 256 operands keeps its types.
// DEFINE: %{run} = %opt --transform-preload-library=transform-library-paths=%s --transform-interpreter
// RUN: %python %S/Inputs/wide-generic.py 256 | %{run} | FileCheck %s --check-prefix=NEW
// NEW: outs(%expand_shape : memref<2x4xf32>)
// RUN: %python %S/Inputs/wide-generic.py 257 | %{run} | FileCheck %s --check-prefix=OLD
// OLD: %[[BACK:.*]] = memref.cast %expand_shape : memref<2x4xf32> to memref<?x4xf32>
// OLD: outs(%[[BACK]] :

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.fold_cast_expand %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
