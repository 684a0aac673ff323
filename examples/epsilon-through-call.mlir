// Reads the epsilon of a normalization, and moves it into the function that
// uses it. The payload is models/groupnorm.mlir, where @group_norm adds its
// argument %eps to the variance, and the constant is in the caller, @forward.
//
//   ./dev run examples/models/groupnorm.mlir \
//       --script=examples/epsilon-through-call.mlir

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Matches an addition of a constant, and gives that constant's first element.
  transform.named_sequence @match_epsilon(%add: !op {transform.readonly})
      -> (!op, !param) {
    transform.match.operation_name %add ["linalg.add"] : !op

    // The operand is a function argument, so it has no defining op to look at.
    %operand = transform.get_operand %add[1] : (!op) -> !value

    // Both calls pass the same tensor. If they differed, this would fail with a
    // note at each call, and the matcher would pass over this op.
    %epsilon = transform.get_constant_value %operand {index = [0]}
        : (!value) -> !param
    transform.yield %add, %epsilon : !op, !param
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add, %epsilon = transform.collect_matching @match_epsilon in %root
        : (!op) -> (!op, !param)

    // Prints "epsilon 1.000000e-03 : f32". The payload has not changed so far.
    transform.debug.emit_param_as_remark %epsilon, "epsilon" at %add
        : !param, !op

    // %eps becomes a constant op in @group_norm, and leaves the signature and
    // both calls. The calls disagree on %gamma, so it stays an argument; with
    // {specialize}, each would get its own copy of the function.
    %norm = transform.get_parent_op %add {op_name = "func.func", deduplicate}
        : (!op) -> !op
    transform.propagate_call_constants %norm {require_change} : (!op) -> !op
    transform.yield
  }
}
