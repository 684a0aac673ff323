// The output file outlives a child that crashes, and holds only the IR.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: env TMPDIR=%t %interpret %s -o out.mlir 2>&1 | count 0
// RUN: ls -A | count 1
// RUN: FileCheck %s < out.mlir

// CHECK: {{^}}module {
// CHECK: func @crashes
!op = !transform.any_op
func.func @crashes() {
  %no = arith.constant false
  vector.print %no : i1
  cf.assert %no, "no"
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %seconds = transform.measure_runtime %scope : (!op) -> !transform.any_param
    }
    transform.yield
  }
}
