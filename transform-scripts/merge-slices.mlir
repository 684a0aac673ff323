// Merges chains of slices and subviews into single ops.
//
// A target is a slice, a subview, or any op that holds some.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @merge_slices(
      %targets: !transform.any_op {transform.readonly}) {
    transform.merge_consecutive_slices %targets
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
