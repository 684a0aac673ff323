// A pattern remembers only whether a tensor with very many uses has writers.
// DEFINE: %{run} = %opt --transform-preload-library=transform-library-paths=%s
// DEFINE: %{patterns} = %{run} --transform-interpreter=entry-point=patterns

// RUN: %python %S/Inputs/crowd.py 5000 unchanged | %{patterns} | FileCheck %s --check-prefix=ALL
// RUN: %python %S/Inputs/crowd.py 5000 updated > %t
// RUN: %merge-slices %t | FileCheck %s --check-prefix=ALL
// ALL-NOT: [8000]
// ALL: extract_slice %arg0[7] [1] [1]
// ALL-COUNT-4998: extract_slice %arg0[
// ALL: extract_slice %arg0[5006] [1] [1]

// With writers, that is too little to go on.
// RUN: %{patterns} %t --remarks-filter=scalpel 2>&1 | FileCheck %s --check-prefix=SOME
// SOME: the source is updated after the outer slice is taken
// RUN: %python %S/Inputs/crowd.py 1000 updated | %{patterns} | FileCheck %s --check-prefix=FEWER
// FEWER-NOT: [8000]
// FEWER-COUNT-1000: extract_slice %arg0[

// So does the op in a loop, but only that there are none.
// RUN: %python %S/Inputs/crowd.py 5000 unchanged | %{run} --transform-interpreter=entry-point=each | FileCheck %s --check-prefix=ALL
// RUN: %python %S/Inputs/crowd.py 300 updated | %{run} --transform-interpreter=entry-point=each | FileCheck %s --check-prefix=EACH
// EACH-NOT: [8000]
// EACH-COUNT-300: extract_slice %arg0[

// A pass between two loops makes the sum an update of the outer slice.
// RUN: %python %S/Inputs/crowd.py 300 added | %{run} --transform-interpreter=entry-point=forgets | FileCheck %s --check-prefix=FORGETS
// FORGETS: %[[OUTER:.*]] = tensor.extract_slice %arg0[7] [8000] [1]
// FORGETS: outs(%[[OUTER]]
// FORGETS-COUNT-299: extract_slice %[[OUTER]][
// FORGETS: extract_slice %arg0[306] [1] [1] {last}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @patterns(%root: !op {transform.readonly}) {
    transform.apply_patterns_at %root {
      transform.apply_patterns.tensor.merge_consecutive_slices
    } {nested} : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @each(%root: !op {transform.readonly}) {
    %slices = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!op) -> !op
    transform.foreach %slices : !op {
    ^bb0(%slice: !op):
      transform.merge_consecutive_slices %slice : (!op) -> !op
    }
    transform.yield
  }

  transform.named_sequence @forgets(%root: !op {transform.readonly}) {
    %last = transform.structured.match attributes {last} in %root : (!op) -> !op
    transform.include @each failures(propagate) (%last) : (!op) -> ()
    %function = transform.get_parent_op %last : (!op) -> !op
    %lowered = transform.apply_registered_pass "convert-elementwise-to-linalg" to %function : (!op) -> !op
    transform.include @each failures(propagate) (%lowered) : (!op) -> ()
    transform.yield
  }
}
