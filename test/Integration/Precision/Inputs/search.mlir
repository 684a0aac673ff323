!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %forward = transform.structured.match attributes {sym_name = "forward"} in %root : (!op) -> !op
    %error = transform.check_equivalence %forward {rtol = 5.0e-3, seed = 2} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %kept = transform.retype_within_tolerance %f from f32 to f16 {rtol = 5.0e-3} : (!op) -> !op
    }
    transform.yield
  }
}
