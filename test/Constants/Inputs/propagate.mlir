// One entry point for each way to propagate into the functions of a module.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.propagate_call_constants %root : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @specialize(%root: !op {transform.readonly}) {
    transform.propagate_call_constants %root {specialize, max_clones = 3} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @closed(%root: !op {transform.readonly}) {
    transform.propagate_call_constants %root {closed_world} : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @entry_only(%root: !op {transform.readonly}) {
    %entry = transform.structured.match attributes {sym_name = "entry"} in %root : (!op) -> !op
    transform.propagate_call_constants %entry {require_change} : (!op) -> !op
    transform.yield
  }
}
