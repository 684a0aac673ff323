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

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f from f32 to f16 {keep_signature} : (!op) -> !op
    transform.yield
  }
}
