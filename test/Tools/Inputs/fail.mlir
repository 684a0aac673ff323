// Changes the payload, and then fails.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.annotate %root "test.marked" : !transform.any_op
    transform.match.operation_name %root ["scf.for"] : !transform.any_op
    transform.yield
  }
}
