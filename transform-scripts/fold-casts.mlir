// Folds memref casts into the reshapes that use them.
//
// The reshape then keeps the static sizes and strides that the cast hid. A
// target is a reshape, or any op that holds some.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @fold_casts(
      %targets: !transform.any_op {transform.readonly}) {
    transform.fold_cast_expand %targets
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
