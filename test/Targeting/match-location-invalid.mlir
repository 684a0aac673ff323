// RUN: %opt %s --verify-diagnostics

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{attribute 'line' failed to satisfy constraint}}
    %ops = transform.match_location %root {line = 0} : (!op) -> !op
    transform.yield
  }
}
