// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// The maximum stays f32 between the argument and the result, so the sum is
// converted for it, and only once.

// CHECK: arith.addf {{.*}} : tensor<*xf16>
// CHECK: arith.maximumf {{.*}} : tensor<*xf32>
func.func @f(%x: tensor<*xf32>, %y: tensor<*xf32>) -> tensor<*xf32> {
  %sum = arith.addf %x, %y : tensor<*xf32>
  %most = arith.maximumf %sum, %y : tensor<*xf32>
  return %most : tensor<*xf32>
}

// One cast serves a wide branch and a narrow sum.
// CHECK-LABEL: func.func @shared_cast
// CHECK: scf.if {{.*}} -> (tensor<*xf32>)
func.func @shared_cast(%x: tensor<4xf32>, %flag: i1) -> (tensor<*xf32>, tensor<*xf32>) {
  %twice = arith.addf %x, %x : tensor<4xf32>
  %power = math.exp %x : tensor<4xf32>
  %narrow = tensor.cast %twice : tensor<4xf32> to tensor<*xf32>
  %wide = tensor.cast %power : tensor<4xf32> to tensor<*xf32>
  %chosen = scf.if %flag -> tensor<*xf32> {
    scf.yield %wide : tensor<*xf32>
  } else {
    scf.yield %narrow : tensor<*xf32>
  }
  %sum = arith.addf %narrow, %narrow : tensor<*xf32>
  return %chosen, %sum : tensor<*xf32>, tensor<*xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to f16 {keep_signature} : (!op) -> !op
    transform.yield
  }
}
