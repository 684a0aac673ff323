// RUN: %interpret %s --split-input-file --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

!t = tensor<2xf32>

// CHECK-LABEL: func.func @kinds(
// CHECK-NEXT: arith.constant dense<[2.048000e+03, 2.052000e+03]> : tensor<2xf16>
// CHECK-NEXT: arith.constant dense<[0.000000e+00, 1.000000e+00]> : tensor<2xf16>
// CHECK-NEXT: arith.constant dense_resource<shared_f16> : tensor<2xf16>
// CHECK-NEXT: arith.constant dense_resource<__elided__> : tensor<2xf16>
// CHECK-NEXT: %[[ABSENT:.*]] = arith.constant dense_resource<absent> : tensor<2xf32>
// CHECK-NEXT: arith.truncf %[[ABSENT]]
// CHECK-NEXT: arith.constant dense<7.000000e+00> : tensor<2xf32>
func.func @kinds() -> (!t, !t, !t, !t, !t) {
  %ties = arith.constant dense<[2049.0, 2051.0]> : !t
  %tiny = arith.constant dense<[1.0e-20, 1.0]> : !t
  %shared = arith.constant dense_resource<shared> : !t
  %elided = arith.constant dense_resource<__elided__> : !t
  // expected-remark @below {{the constant has no dense data to convert, so it stays f32}}
  %absent = arith.constant dense_resource<absent> : !t
  %dead = arith.constant dense<7.0> : !t
  return %ties, %tiny, %shared, %elided, %absent : !t, !t, !t, !t, !t
}

// CHECK-LABEL: func.func @later(
// CHECK-NEXT: dense_resource<shared_f16>
func.func @later() -> !t {
  %shared = arith.constant dense_resource<shared> : !t
  return %shared : !t
}

// CHECK-LABEL: func.func @untouched(
// CHECK-NEXT: dense_resource<shared> : tensor<2xf32>
func.func @untouched() -> !t {
  %shared = arith.constant dense_resource<shared> : !t
  return %shared : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "kinds"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    %f1 = transform.structured.match attributes {sym_name = "later"} in %root : (!op) -> !op
    transform.retype_function_tensors %f1 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}

// CHECK-DAG: shared_f16: "0x02000000003C00C0"
// CHECK-DAG: shared: "0x040000000000803F000000C0"
{-# dialect_resources: {builtin: {shared: "0x040000000000803F000000C0"}} #-}

// -----

!t = tensor<2xf32>

// CHECK: ml_program.global private mutable @own(dense<1.000000e+00> : tensor<2xf16>) : tensor<2xf16>
// CHECK: ml_program.global private @shared({{.*}}) : tensor<2xf32>
// CHECK: ml_program.global public @exported({{.*}}) : tensor<2xf32>
ml_program.global private mutable @own(dense<1.0> : !t) : !t
ml_program.global private @shared(dense<2.0> : !t) : !t
ml_program.global public @exported(dense<3.0> : !t) : !t

// CHECK: ml_program.global_store @own = %{{.*}} : tensor<2xf16>
// CHECK: ml_program.global_load_const @shared : tensor<2xf32>
// CHECK-NEXT: arith.truncf
func.func @target(%x: !t) -> (!t, !t, !t) {
  ml_program.global_store @own = %x : !t
  %own = ml_program.global_load @own : !t
  %shared = ml_program.global_load_const @shared : !t
  %exported = ml_program.global_load_const @exported : !t
  return %own, %shared, %exported : !t, !t, !t
}

func.func @other() -> !t {
  %shared = ml_program.global_load_const @shared : !t
  return %shared : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "target"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}

// -----

!t = tensor<2xf32>

ml_program.global private mutable @mask : !t

func.func @set_up() {
  %mask = arith.constant dense<-1.0e9> : !t
  ml_program.global_store @mask = %mask : !t
  return
}

// A constant that does not fit comes from a function that is never called.
// CHECK-LABEL: func.func @masked(
// CHECK: arith.addf {{.*}} : tensor<2xf32>
// expected-remark @below {{result #0 stays f32}}
func.func @masked(%x: !t) -> !t {
  %mask = ml_program.global_load @mask : !t
  %y = arith.addf %x, %mask : !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match attributes {sym_name = "masked"} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
