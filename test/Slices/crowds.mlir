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

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @patterns(%root: !op {transform.readonly}) {
    transform.apply_patterns_at %root {
      transform.apply_patterns.tensor.merge_consecutive_slices
    } {nested} : (!op) -> !op
    transform.yield
  }
}
