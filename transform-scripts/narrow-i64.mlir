// Retypes i64 tensors to i32, in signatures, bodies and constants.
//
// Tensors of other element types stay. A target is a function, or a module for
// all of its functions.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @narrow_i64(
      %targets: !transform.any_op {transform.readonly}) {
    transform.retype_function_tensors %targets from i64 to i32
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
