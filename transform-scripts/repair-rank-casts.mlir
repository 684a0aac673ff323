// Turns casts that change a memref's rank into reshapes.
//
// A target is such a cast, or any op that holds some.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @repair_rank_casts(
      %targets: !transform.any_op {transform.readonly}) {
    transform.repair_rank_casts %targets
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
