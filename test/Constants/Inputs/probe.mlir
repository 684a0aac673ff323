// Scripts that look up the operand of each "test.probe" op. An answer becomes a
// remark at the probe; a failure becomes an error, with its notes.
!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %probes = transform.structured.match ops{["test.probe"]} in %root : (!op) -> !op
    transform.foreach %probes : !op {
    ^bb0(%probe: !op):
      %value = transform.get_operand %probe[0] : (!op) -> !value
      %constant = transform.get_constant_value %value : (!value) -> !param
      transform.debug.emit_param_as_remark %constant at %probe : !param, !op
    }
    transform.yield
  }
}
