// RUN: %interpret %s --remarks-filter=scalpel -o %t 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t

// The plain convolution gives the values that the expanded transforms must match.

// CHECK: @conv is the same
// IR: linalg.winograd_filter_transform
// IR: linalg.winograd_input_transform
// IR: linalg.winograd_output_transform
!op = !transform.any_op
func.func @conv(%x: tensor<1x10x10x3xf32>, %w: tensor<2x3x3x3xf32>, %bias: tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32> {
  %y = linalg.conv_2d_nhwc_fhwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%x, %w : tensor<1x10x10x3xf32>, tensor<2x3x3x3xf32>) outs(%bias : tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32>
  return %y : tensor<1x8x8x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %error = transform.check_equivalence %func {rtol = 1.0e-4} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %f : (!op) -> !op
      %new = transform.structured.winograd_conv2d %conv {fmr = 1 : i32} : (!op) -> !op
    }
    transform.yield
  }
}
