// Checks every public function against itself.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}
