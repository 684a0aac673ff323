// A wrong rewrite: it moves the targeted slices to offset 3.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%slices: !transform.any_op) {
    %offsets = transform.param.constant array<i64: 3> -> !transform.any_param
    transform.annotate %slices "static_offsets" = %offsets
      : !transform.any_op, !transform.any_param
    transform.yield
  }
}
