// RUN: %interpret %s --test-transform-dialect-erase-schedule -o %t
// RUN: FileCheck %s --check-prefix=IR < %t
// No stock pass lowers this load, so it gets the value that the global now has.
// RUN: sed -e '/ml_program.global /d' \
// RUN:   -e 's/ml_program.global_load_const @steps/arith.constant dense<[4, 8, 15]>/' %t \
// RUN:   | %execute | FileCheck %s

!ids = tensor<3xi64>

// IR: ml_program.global private @steps(dense<[4, 8, 15]> : tensor<3xi32>) : tensor<3xi32>
ml_program.global private @steps(dense<[4, 8, 15]> : !ids) : !ids
func.func @global(%ids: !ids) -> !ids {
  %steps = ml_program.global_load_const @steps : !ids
  %r = arith.addi %ids, %steps : !ids
  return %r : !ids
}

// IR: arith.constant dense_resource<bias_i32> : tensor<3xi32>
func.func @resource(%ids: !ids) -> !ids {
  %bias = arith.constant dense_resource<bias> : !ids
  %r = arith.addi %ids, %bias : !ids
  return %r : !ids
}

// IR: func.func @limit({{.*}}xi32>) -> (tensor<3xi32>, tensor<3xi64>)
func.func @limit(%ids: !ids) -> (!ids, !ids) {
  %none = arith.constant dense<9223372036854775807> : !ids
  %limited = arith.minsi %ids, %none : !ids
  %room = arith.subi %none, %ids : !ids
  return %limited, %room : !ids, !ids
}

// IR: func.func @hash({{.*}}xi32>) -> tensor<3xi32>
func.func @hash(%ids: !ids) -> !ids {
  %factor = arith.constant dense<10000000019> : !ids
  %buckets = arith.constant dense<1000> : !ids
  %product = arith.muli %ids, %factor : !ids
  %r = arith.remsi %product, %buckets : !ids
  return %r : !ids
}

func.func private @printMemrefI64(tensor<*xi64>)
func.func @print(%x: !ids) {
  %u = tensor.cast %x : !ids to tensor<*xi64>
  call @printMemrefI64(%u) : (tensor<*xi64>) -> ()
  return
}

func.func @main() {
  %x = arith.constant dense<[0, 1, 2]> : !ids
  %g = call @global(%x) : (!ids) -> !ids
  // CHECK: [4, 9, 17]
  call @print(%g) : (!ids) -> ()
  %r = call @resource(%x) : (!ids) -> !ids
  // CHECK: [7, -1, 302]
  call @print(%r) : (!ids) -> ()
  %l:2 = call @limit(%x) : (!ids) -> (!ids, !ids)
  // CHECK: [0, 1, 2]
  call @print(%l#0) : (!ids) -> ()
  // CHECK: [9223372036854775807, 9223372036854775806, 9223372036854775805]
  call @print(%l#1) : (!ids) -> ()
  %h = call @hash(%x) : (!ids) -> !ids
  // CHECK: [0, 19, 38]
  call @print(%h) : (!ids) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "global"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from i64 to i32 : (!op) -> !op
    %f1 = transform.structured.match attributes {sym_name = "resource"} in %root : (!op) -> !op
    transform.retype_function_tensors %f1 from i64 to i32 : (!op) -> !op
    %f2 = transform.structured.match attributes {sym_name = "limit"} in %root : (!op) -> !op
    transform.retype_function_tensors %f2 from i64 to i32 : (!op) -> !op
    %f3 = transform.structured.match attributes {sym_name = "hash"} in %root : (!op) -> !op
    transform.retype_function_tensors %f3 from i64 to i32 : (!op) -> !op
    transform.yield
  }
}

{-# dialect_resources: {builtin: {
  bias: "0x080000000700000000000000FEFFFFFFFFFFFFFF2C01000000000000"
}} #-}
