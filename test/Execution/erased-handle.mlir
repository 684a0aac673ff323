// RUN: %interpret --verify-diagnostics %s -o /dev/null

// The region erases %outer's op. Once it is back, the handle must not pass for empty.
!op = !transform.any_op
func.func @f(%x: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %x[1] [4] [1] {outer} : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %outer = transform.structured.match attributes {outer} in %func : (!op) -> !op
    transform.sequence %func : !op failures(suppress) {
    ^bb0(%try: !op):
      // expected-note @below {{this check failed, and restored the payload}}
      transform.check_equivalence %try : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        transform.merge_consecutive_slices %f : (!op) -> !op
        transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
      }
    }
    // expected-error @below {{op uses a handle that is no longer valid}}
    transform.annotate %outer "seen" : !op
    transform.yield
  }
}
