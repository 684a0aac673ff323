// RUN: %interpret %s --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

// Each term is below half a step of its sum's scale, so a sum that was rounded
// on its way round would stay zero.

!t = tensor<4xf32>

// CHECK: ml_program.global private mutable @total({{.*}}) : tensor<4xf32>
// expected-remark @below {{the global stays f32: a loop carries a sum through it}}
ml_program.global private mutable @total(dense<0.0> : !t) : !t
// CHECK: ml_program.global private mutable @last({{.*}}) : tensor<4xi8> {scalpel.scale =
ml_program.global private mutable @last(dense<0.0> : !t) : !t

// CHECK: func.func private @add(%{{[^,]*}}: tensor<4xf32>{{.*}}: tensor<4xi8>{{.*}} -> tensor<4xf32>
// expected-remark @below {{argument #0 stays f32: a loop carries a sum through it}}
// expected-remark @below {{result #0 stays f32}}
func.func private @add(%sum: !t, %term: !t) -> !t {
  %next = arith.addf %sum, %term : !t
  return %next : !t
}

func.func @sums(%x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c400 = arith.constant 400 : index
  %zeros = arith.constant dense<0.0> : !t
  ml_program.global_store @total = %zeros : !t
  ml_program.global_store @last = %x : !t
  %y = scf.for %i = %c0 to %c400 step %c1 iter_args(%sum = %zeros) -> !t {
    %old = ml_program.global_load @total : !t
    %new = arith.addf %old, %x : !t
    ml_program.global_store @total = %new : !t
    %next = func.call @add(%sum, %x) : (!t, !t) -> !t
    scf.yield %next : !t
  }
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.calibrate_ranges %root : (!op) -> !op
    transform.check_equivalence %root {rtol = 2.0e-2} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %funcs from f32 to i8 : (!op) -> !op
    }
    transform.yield
  }
}
