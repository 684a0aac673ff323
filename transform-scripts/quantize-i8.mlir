// Calibrates, and quantizes f32 to i8 as far as an error of 5% allows.
//
// It runs the functions, on random data unless scalpel-opt is given --input.
// --rtol and --atol replace the 5%, which is of each output's largest value. A
// target stands for the public functions in it, or for the function around it.
// Private functions that only those call are quantized too.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @quantize_i8(%targets: !op {transform.readonly}) {
    %around = transform.foreach %targets : !op -> !op {
    ^bb0(%target: !op):
      %0 = transform.get_parent_op %target
        {op_name = "func.func", allow_empty_results} : (!op) -> !op
      transform.yield %0 : !op
    }
    %all = transform.merge_handles deduplicate %targets, %around : !op
    %functions = transform.calibrate_ranges %all : (!op) -> !op
    transform.retype_within_tolerance %functions from f32 to i8 {rtol = 5.0e-2}
      : (!op) -> !op
    transform.yield
  }
}
