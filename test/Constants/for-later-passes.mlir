// RUN: %interpret %s --remarks-filter-missed=scalpel 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// Constants and clones that would verify, but not compile or link.

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!t = tensor<4xf32>
!s = tensor<4xf32, #sparse>

// CHECK-LABEL: func.func private @update
// CHECK-NEXT: sparse_tensor.convert %arg1
// CHECK-NEXT: materialize_in_destination %{{.*}} in %arg0
// WHY-DAG: argument 0 of @update stays: 'bufferization.materialize_in_destination' cannot write to a constant
// WHY-DAG: argument 1 of @update stays: no constant op is known for its encoding
func.func private @update(%to: !t, %from: !s) -> !t {
  %dense = sparse_tensor.convert %from : !s to !t
  %y = bufferization.materialize_in_destination %dense in %to : (!t, !t) -> !t
  return %y : !t
}

func.func @zeros() -> !t {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !t
  %to = linalg.fill ins(%zero : f32) outs(%empty : !t) -> !t
  %none = tensor.empty() : !s
  %from = linalg.fill ins(%zero : f32) outs(%none : !s) -> !s
  %y = call @update(%to, %from) : (!t, !s) -> !t
  return %y : !t
}

// CHECK: llvm.func @twice(
// CHECK: llvm.func internal @twice_0()
llvm.func @twice(%a: i32) -> i32 {
  %y = llvm.add %a, %a : i32
  llvm.return %y : i32
}

llvm.func @six() -> i32 {
  %three = llvm.mlir.constant(3 : i32) : i32
  %y = llvm.call @twice(%three) : (i32) -> i32
  llvm.return %y : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.propagate_call_constants %root {specialize} : (!op) -> !op
    transform.yield
  }
}
