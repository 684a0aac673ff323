// transform.alternatives hands out a copy, whose callers cannot be updated.
// RUN: %interpret %s | FileCheck %s

!t = tensor<2xf32>

// CHECK: func.func @called(%{{.*}}: tensor<2xf32>) {{.*}} {fell_back}
func.func @called(%x: !t) -> !t {
  %y = arith.negf %x : !t
  return %y : !t
}

func.func @caller(%x: !t) -> !t {
  %y = call @called(%x) : (!t) -> !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match attributes {sym_name = "called"} in %root : (!op) -> !op
    transform.alternatives %f : !op {
    ^bb0(%copy: !op):
      transform.retype_within_tolerance %copy from f32 to f16 {rtol = 0.1} : (!op) -> !op
    }, {
    ^bb0(%copy: !op):
      transform.annotate %copy "fell_back" : !op
    }
    transform.yield
  }
}
