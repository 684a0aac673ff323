// A sum of 4096 ones stops at 2048 in f16, and at 256 in bf16.
// DEFINE: %{run} = %interpret --test-transform-dialect-erase-schedule | %execute
// RUN: cat %s | %{run} | FileCheck %s -DSUM=4096
// RUN: sed 's/to f16/to bf16/' %s | %{run} | FileCheck %s -DSUM=4096
// RUN: sed 's/to f16/& {narrow_accumulators}/' %s | %{run} | FileCheck %s -DSUM=2048

// CHECK-COUNT-5: {{^}}[[SUM]]{{$}}
!row = tensor<4096xf32>
func.func @add(%a: f32, %b: f32) -> f32 {
  %sum = arith.addf %a, %b : f32
  return %sum : f32
}

func.func @call_in_reduction(%a: !row) -> f32 {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %reduced = linalg.reduce ins(%a : !row) outs(%zero : tensor<f32>) dimensions = [0]
    (%element: f32, %sum: f32) {
      %next = func.call @add(%sum, %element) : (f32, f32) -> f32
      linalg.yield %next : f32
    }
  %result = tensor.extract %reduced[] : tensor<f32>
  return %result : f32
}

func.func @sums(%a: !row, %b: !row) -> (f32, f32, f32, f32) {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %dot = linalg.dot ins(%a, %b : !row, !row) outs(%zero : tensor<f32>) -> tensor<f32>
  %reduced = linalg.reduce { arith.addf } ins(%a : !row) outs(%zero : tensor<f32>) dimensions = [0]

  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4096 : index
  %start = arith.constant 0.0 : f32
  %looped, %tiled = scf.for %i = %c0 to %n step %c1
      iter_args(%sum = %start, %tile = %zero) -> (f32, tensor<f32>) {
    %element = tensor.extract %a[%i] : !row
    %next = arith.addf %sum, %element : f32
    %slice = tensor.extract_slice %b[%i] [1] [1] : !row to tensor<1xf32>
    %part = linalg.dot ins(%slice, %slice : tensor<1xf32>, tensor<1xf32>) outs(%tile : tensor<f32>) -> tensor<f32>
    scf.yield %next, %part : f32, tensor<f32>
  }
  %0 = tensor.extract %dot[] : tensor<f32>
  %1 = tensor.extract %reduced[] : tensor<f32>
  %2 = tensor.extract %tiled[] : tensor<f32>
  return %0, %1, %2, %looped : f32, f32, f32, f32
}

func.func @main() {
  %ones = arith.constant dense<1.0> : !row
  %r:4 = call @sums(%ones, %ones) : (!row, !row) -> (f32, f32, f32, f32)
  vector.print %r#0 : f32
  vector.print %r#1 : f32
  vector.print %r#2 : f32
  vector.print %r#3 : f32
  %called = call @call_in_reduction(%ones) : (!row) -> f32
  vector.print %called : f32
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "sums"} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    %f1 = transform.structured.match attributes {sym_name = "add"} in %root : (!op) -> !op
    %f2 = transform.structured.match attributes {sym_name = "call_in_reduction"} in %root : (!op) -> !op
    %both = transform.merge_handles %f1, %f2 : !op
    transform.retype_function_tensors %both from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
