// Calibrates, and quantizes f32 to i8 as far as an error of 5% allows.
//
// It runs the functions, on random data unless scalpel-opt is given --input.
// --rtol and --atol replace the 5%, which is of each output's largest value. A
// target is a function, or a module for its public functions.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @quantize_i8(%targets: !op {transform.readonly}) {
    transform.calibrate_ranges %targets : (!op) -> !op
    transform.retype_within_tolerance %targets from f32 to i8 {rtol = 5.0e-2}
      : (!op) -> !op
    transform.yield
  }
}
