// Quantizes @forward, and checks it on inputs that calibration did not draw.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %forward = transform.structured.match attributes {sym_name = "forward"} in %root : (!op) -> !op
    %error = transform.check_equivalence %forward {rtol = 5.0e-2, seed = 2, samples = 100} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %calibrated = transform.calibrate_ranges %f {seed = 1} : (!op) -> !op
      %retyped = transform.retype_function_tensors %calibrated from f32 to i8 : (!op) -> !op
    }
    transform.yield
  }
}
