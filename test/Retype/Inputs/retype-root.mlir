!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @whole(%f: !op {transform.readonly}) {
    transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @inside(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @body(%f: !op {transform.readonly}) {
    transform.retype_function_tensors %f from f32 to f16 {keep_signature} : (!op) -> !op
    transform.yield
  }
}
