// RUN: %opt %s -o %t
// RUN: %interpret %s | diff %t -

!op = !transform.any_op
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = arith.mulf %x, %x : tensor<8xf32>
  return %y : tensor<8xf32>
}
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%all: !op):
      %calibrated = transform.calibrate_ranges %all : (!op) -> !op
      %kept = transform.retype_within_tolerance %f from f32 to f16 {rtol = 1.0e-6} : (!op) -> !op
      // The check rejects this after it has made a new signature.
      %error = transform.check_equivalence %f {rtol = 1.0e-6} : (!op) -> !transform.any_param {
      ^bb0(%g: !op):
        %narrow = transform.retype_function_tensors %g from f32 to f16 : (!op) -> !op
      }
    }
    transform.yield
  }
}
