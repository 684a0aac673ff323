// RUN: %python %S/Inputs/wide.py > %t
// DEFINE: %{run} = %opt %t -o /dev/null --transform-preload-library=transform-library-paths=%s

// The ports of a wide function pass through tables, unless something names it.
// Both ways give the same values.
// RUN: %{run} --transform-interpreter=entry-point=name --remarks-filter=scalpel 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: @f is the same; the largest error is 0

// RUN: not %{run} --transform-interpreter=entry-point=fault 2>&1 | FileCheck %s --check-prefix=FAULT
// FAULT: @f differs: result 100 at [2] was 11 and is 12

// So does a function that asks for bare pointers, or ties a tensor to a buffer.
// RUN: %python %S/Inputs/wide.py bare > %t
// RUN: %{run} --transform-interpreter=entry-point=name --remarks-filter=scalpel 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: %python %S/Inputs/wide.py tied > %t
// RUN: %{run} --transform-interpreter=entry-point=name --remarks-filter=scalpel 2>&1 | FileCheck %s --check-prefix=SAME

!op = !transform.any_op
!param = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @name(%root: !op {transform.readonly}) {
    transform.check_equivalence %root : (!op) -> !param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %name = transform.param.constant @f -> !param
      transform.annotate %site "owner" = %name : !op, !param
    }
    transform.yield
  }

  transform.named_sequence @fault(%root: !op {transform.readonly}) {
    transform.check_equivalence %root : (!op) -> !param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 12 : i32 -> !param
      transform.annotate %site "value" = %new : !op, !param
    }
    transform.yield
  }
}
