// Carries constants into and out of calls.
//
// An argument on which all calls agree becomes a constant in the callee.
// A target is a function, or a module for all of its functions.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @propagate_constants(
      %targets: !transform.any_op {transform.readonly}) {
    transform.propagate_call_constants %targets
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
