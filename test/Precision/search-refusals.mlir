// RUN: %interpret --split-input-file --verify-diagnostics %s -o /dev/null

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = arith.mulf %x, %x : tensor<8xf32>
  return %y : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{even with every op kept in f32, the signature cannot change to f16: @f differs: result 0 at}}
    %kept = transform.retype_within_tolerance %root from f32 to f16 {rtol = 1.0e-6} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = arith.mulf %x, %x : tensor<8xf32>
  return %y : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{has no recorded range: run 'transform.calibrate_ranges' first}}
    %kept = transform.retype_within_tolerance %root from f32 to i8 {rtol = 0.1} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = arith.mulf %x, %x : tensor<8xf32>
  return %y : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f has only one sample, and confirming the result takes another}}
    %kept = transform.retype_within_tolerance %root from f32 to f16 {rtol = 0.1, inputs = [0.5]} : (!op) -> !op
    transform.yield
  }
}

// -----

// Only the second sample, which the search does not see, overflows.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<1xf32>) -> tensor<1xf32> {
  return %x : tensor<1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{result 0 at [0] was 70000 and is inf}}
    %kept = transform.retype_within_tolerance %root from f32 to f16 {rtol = 0.1, inputs = [dense<[[1.0], [70000.0]]> : tensor<2x1xf32>]} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f could not be run: argument 0 (tensor<?xf32>) needs a shape}}
    %kept = transform.retype_within_tolerance %root from f32 to f16 {rtol = 0.1} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = arith.mulf %x, %x : tensor<8xf32>
  return %y : tensor<8xf32>
}
module {
  // expected-note @below {{in the payload here}}
  func.func @g(%x: f32) -> f32 {
    return %x : f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{the functions must be in one module}}
    %kept = transform.retype_within_tolerance %root from f32 to f16 {rtol = 0.1} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{needs 'rtol' or 'atol'}}
    %kept = transform.retype_within_tolerance %root from f32 to f16 : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{'transform.retype_within_tolerance' op}}
    %kept = transform.retype_within_tolerance %root from f32 to f32 {rtol = 0.1} : (!op) -> !op
    transform.yield
  }
}
