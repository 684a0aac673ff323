// Retypes f32 tensors to f16, in signatures, bodies and weights.
//
// Tensors of other element types stay. A target is a function, or a module for
// all of its functions.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @retype_f16(
      %targets: !transform.any_op {transform.readonly}) {
    transform.retype_function_tensors %targets from f32 to f16
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
