// A read goes past at most 1,024 slices that stay.
// DEFINE: %{run} = %opt %t --transform-preload-library=transform-library-paths=%s --transform-interpreter=entry-point
// RUN: %python %S/Inputs/peel.py 1026 > %t

// RUN: %{run}=heads --remarks-filter=scalpel 2> %t.remarks | FileCheck %s --check-prefix=HEADS
// HEADS: extract_slice %arg0[1024] [1] [1] {head}
// HEADS-COUNT-2: [0] [1] [1] {head}
// RUN: FileCheck %s --check-prefix=WHY < %t.remarks
// WHY-COUNT-2: its source has other users, and ends a chain of over 1024 slices; name the chain too
// WHY-NOT: ends a chain

// RUN: %merge-slices %t | FileCheck %s --check-prefix=ALL
// One iteration is enough, although upstream's driver starts from the end.
// RUN: %{run}=patterns | FileCheck %s --check-prefix=ALL
// ALL-COUNT-1025: extract_slice %arg0[{{[0-9]+}}] [1] [1] {head}
// ALL-DAG: extract_slice %arg0[1026] [1] [1] {head}
// ALL-DAG: extract_slice %arg0[1026] [%arg1] [1]

// Slices that a read could not get past anyway do not count.
// RUN: %python %S/Inputs/peel.py 1026 obstacles > %t
// RUN: %{run}=heads | FileCheck %s --check-prefix=NEAR
// NEAR-COUNT-1026: [1] [1] [1] {head}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @heads(%root: !op {transform.readonly}) {
    %heads = transform.structured.match attributes {head} in %root : (!op) -> !op
    transform.merge_consecutive_slices %heads : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @patterns(%root: !op {transform.readonly}) {
    // The second iteration only finds that nothing changes.
    transform.apply_patterns to %root {
      transform.apply_patterns.tensor.merge_consecutive_slices
    } {max_iterations = 2} : !op
    transform.yield
  }
}
