// RUN: not %opt %s --pass-pipeline='builtin.module(builtin.module(transform-interpreter))' 2>&1 | FileCheck %s --check-prefix=THREADS
// RUN: %opt %s --pass-pipeline='builtin.module(builtin.module(transform-interpreter))' --mlir-disable-threading --remarks-filter=scalpel 2>&1 | FileCheck %s

// THREADS: error: running a function needs the whole module
// CHECK: @f is the same
!op = !transform.any_op
module {
  module attributes {transform.with_named_sequence} {
    func.func @f(%x: f32) -> f32 {
      return %x : f32
    }
    transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
      %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
      }
      transform.yield
    }
  }
}
