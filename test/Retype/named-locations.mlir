// RUN: %interpret %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not='loc(unknown)'

!t = tensor<2xf32>

// A named op that becomes a generic gives its location to all of its body.
// CHECK-LABEL: func.func @activation(
// CHECK: ^bb0({{.*}}: i8 loc("act"), {{.*}}: i8 loc("act")):
// CHECK-NEXT: arith.sitofp {{.*}} loc("act")
// CHECK: math.erf {{.*}} loc("act")
// CHECK: linalg.yield {{.*}} loc("act")
func.func @activation(%x: !t) -> !t {
  %y = linalg.erf ins(%x : !t) outs(%x : !t) -> !t loc("act")
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to i8 {scale = 0.05} : (!op) -> !op
    transform.yield
  }
}
