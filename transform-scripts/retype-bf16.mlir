// Retypes f32 tensors to bf16, in signatures, bodies and weights.
//
// Tensors of other element types stay. A target stands for the functions in it,
// or for the one around it.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @retype_bf16(%targets: !op {transform.readonly}) {
    %inside, %around = transform.foreach %targets : !op -> !op, !op {
    ^bb0(%target: !op):
      %0 = transform.structured.match ops{["func.func"]} in %target : (!op) -> !op
      %1 = transform.get_parent_op %target
        {op_name = "func.func", allow_empty_results} : (!op) -> !op
      transform.yield %0, %1 : !op, !op
    }
    %functions = transform.merge_handles deduplicate %inside, %around : !op
    transform.retype_function_tensors %functions from f32 to bf16 : (!op) -> !op
    transform.yield
  }
}
