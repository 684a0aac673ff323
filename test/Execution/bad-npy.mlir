// RUN: rm -rf %t && mkdir %t && cd %t && %python %root/test/Execution/Inputs/write_npy.py
// RUN: %interpret --split-input-file --verify-diagnostics %s -o /dev/null

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'doubles.npy' for argument 0 (tensor<2x2xf32>): it holds f64, not f32; convert it with astype()}}
    %seconds = transform.measure_runtime %root {inputs = ["doubles.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'integers.npy' for argument 0 (tensor<2x2xf32>): it holds i32, not f32}}
    %seconds = transform.measure_runtime %root {inputs = ["integers.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'wide.npy' for argument 0 (tensor<2x2xf32>): its shape 2x3 is neither 2x2 nor a stack of that}}
    %seconds = transform.measure_runtime %root {inputs = ["wide.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'complex.npy' for argument 0 (tensor<2x2xf32>): its dtype '<c8' is no boolean, integer or float}}
    %seconds = transform.measure_runtime %root {inputs = ["complex.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'records.npy' for argument 0 (tensor<2x2xf32>): it holds records, not plain numbers}}
    %seconds = transform.measure_runtime %root {inputs = ["records.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'archive.npz' for argument 0 (tensor<2x2xf32>): it is a .npz archive; save one array with numpy.save}}
    %seconds = transform.measure_runtime %root {inputs = ["archive.npz"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'empty.npy' for argument 0 (tensor<2x2xf32>): it does not start as a .npy file does}}
    %seconds = transform.measure_runtime %root {inputs = ["empty.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'short-header.npy' for argument 0 (tensor<2x2xf32>): it is truncated within its header}}
    %seconds = transform.measure_runtime %root {inputs = ["short-header.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'short-data.npy' for argument 0 (tensor<2x2xf32>): it is truncated: shape 2x2 takes 16 bytes of f32, and it has 15}}
    %seconds = transform.measure_runtime %root {inputs = ["short-data.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'long.npy' for argument 0 (tensor<2x2xf32>): it is too long: shape 2x2 takes 16 bytes of f32, and it has 17}}
    %seconds = transform.measure_runtime %root {inputs = ["long.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'version.npy' for argument 0 (tensor<2x2xf32>): it has the unknown format version 4.0}}
    %seconds = transform.measure_runtime %root {inputs = ["version.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'syntax.npy' for argument 0 (tensor<2x2xf32>): its header is malformed: expected a shape at "; 2),}}
    %seconds = transform.measure_runtime %root {inputs = ["syntax.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'key.npy' for argument 0 (tensor<2x2xf32>): its header has the unknown key 'sizes'}}
    %seconds = transform.measure_runtime %root {inputs = ["key.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'keyless.npy' for argument 0 (tensor<2x2xf32>): its header lacks 'descr', 'fortran_order' or 'shape'}}
    %seconds = transform.measure_runtime %root {inputs = ["keyless.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'huge.npy' for argument 0 (tensor<2x2xf32>): its shape 2x9223372036854775807 is too large}}
    %seconds = transform.measure_runtime %root {inputs = ["huge.npy"]} : (!op) -> !transform.any_param
    transform.yield
  }
}
