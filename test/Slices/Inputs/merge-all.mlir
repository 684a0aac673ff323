module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.merge_consecutive_slices %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
