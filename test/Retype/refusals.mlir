// RUN: %interpret %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<2xf32> {scalpel.range = [0, 1]}) -> tensor<2xf32> {
  // expected-note @below {{this value has to be converted, but has no recorded range: run 'transform.calibrate_ranges', or give a 'scale'}}
  %y = math.exp %x : tensor<2xf32>
  return %y : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{cannot retype from 'f32' to 'i8'}}
    transform.retype_function_tensors %f0 from f32 to i8 : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<2xf32> {scalpel.range = [0, 1]}) -> tensor<2xf32> {
  // expected-note @below {{the recorded range of this value is not finite}}
  %y = math.log %x {scalpel.range = [0xFFF0000000000000 : f64, 0.0]} : tensor<2xf32>
  return %y : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{cannot retype}}
    transform.retype_function_tensors %f0 from f32 to i8 : (!op) -> !op
    transform.yield
  }
}

// -----

// expected-note @below {{'scalpel.range' must be [min, max], but is "0 to 1"}}
func.func @f(%x: tensor<2xf32> {scalpel.range = "0 to 1"}) {
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{cannot retype}}
    transform.retype_function_tensors %f0 from f32 to i8 : (!op) -> !op
    transform.yield
  }
}

// -----

// expected-note @below {{'scalpel.range' has its minimum above its maximum: [2, 1]}}
func.func @f(%x: tensor<2xf32> {scalpel.range = [2, 1]}) {
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{cannot retype}}
    transform.retype_function_tensors %f0 from f32 to i8 : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<2xf32> {scalpel.range = [0, 1]}) -> tensor<2xf32> {
  // expected-note @below {{'scalpel.range' must hold [min, max] or unit for each of the op's 2 results, but is [0, 1]}}
  %sin, %cos = math.sincos %x {scalpel.range = [0, 1]} : tensor<2xf32>
  return %cos : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{cannot retype}}
    transform.retype_function_tensors %f0 from f32 to i8 : (!op) -> !op
    transform.yield
  }
}

// -----

// expected-note @below {{the target 'builtin.module' is not a function}}
module @m {}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match attributes {sym_name = "m"} in %root : (!op) -> !op
    // expected-error @below {{cannot retype}}
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
