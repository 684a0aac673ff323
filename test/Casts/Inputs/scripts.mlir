!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @fold(%root: !op {transform.readonly}) {
    %changed = transform.fold_cast_expand %root : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @fold_at(%root: !op {transform.readonly}) {
    %changed = transform.apply_patterns_at %root {
      transform.apply_patterns.memref.fold_cast_expand
    } {nested} : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @fold_greedily(%root: !op {transform.readonly}) {
    transform.apply_patterns to %root {
      transform.apply_patterns.memref.fold_cast_expand
    } : !op
    transform.yield
  }

  transform.named_sequence @repair(%root: !op {transform.readonly}) {
    %reshapes = transform.repair_rank_casts %root : (!op) -> !op
    transform.yield
  }
}
