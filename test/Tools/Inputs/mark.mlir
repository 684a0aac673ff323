// Marks its targets.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%targets: !transform.any_op) {
    transform.annotate %targets "test.marked" : !transform.any_op
    transform.yield
  }
}
