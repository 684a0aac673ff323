// RUN: %interpret --split-input-file --verify-diagnostics %s -o /dev/null

// An input that is missing or does not fit is named, with the way to mend it.

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<?x8xf32>) -> tensor<?x8xf32> {
  return %x : tensor<?x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{argument 0 (tensor<?x8xf32>) needs a shape: give it as inputs = ["0=4x8"], or as --input=0=4x8}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: index) -> index {
  return %x : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{argument 0 (index) needs a value: give it as inputs = ["0=4"]}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<?x8xf32>) -> tensor<?x8xf32> {
  return %x : tensor<?x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use '3x7' for argument 0 (tensor<?x8xf32>): shape 3x7 is not ?x8}}
    %error = transform.check_equivalence %root {inputs = ["3x7"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x8xf32>) -> tensor<2x8xf32> {
  return %x : tensor<2x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{shape 3 is not 2x8; to fill the argument, write dense<...>}}
    %error = transform.check_equivalence %root {inputs = ["3"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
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
    // expected-error @below {{the argument also needs a shape}}
    %error = transform.check_equivalence %root {inputs = [0.5]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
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
    // expected-error @below {{it needs a type, as in dense<1.0> : tensor<4xf32>}}
    %error = transform.check_equivalence %root {inputs = ["dense<0.5>"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{inferred shape of elements literal ([1]) does not match type ([2])}}
    %error = transform.check_equivalence %root {inputs = ["dense<[1.0]>"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{its shape 3 is neither 2 nor a stack of that}}
    %error = transform.check_equivalence %root {inputs = [dense<1.0> : tensor<3xf32>]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{it does not fit i8}}
    %error = transform.check_equivalence %root {inputs = [256]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{it does not fit i32}}
    %error = transform.check_equivalence %root {inputs = ["1.5"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{expected uniform(low, high), with low below high}}
    %error = transform.check_equivalence %root {inputs = ["uniform(1, 1)"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{expected a .npy file, a shape such as 4x16, a number}}
    %error = transform.check_equivalence %root {inputs = ["many"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{it is neither a number nor dense<...> of numbers}}
    %error = transform.check_equivalence %root {inputs = [[1.0]]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{cannot use 'missing.npy' for argument 0 (f32): No such file or directory}}
    %error = transform.check_equivalence %root {inputs = ["missing.npy"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<4611686018427387904x4xf32>) -> tensor<4611686018427387904x4xf32> {
  return %x : tensor<4611686018427387904x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{its inputs take over half of the memory limit of 16384 MB}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{its inputs take over half of the memory limit}}
    %error = transform.check_equivalence %root {inputs = ["4611686018427387904x4"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%a: i32, %b: i32) -> i32 {
  return %a : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{argument 0 has 2 samples, but argument 1 has 3}}
    %error = transform.check_equivalence %root {inputs = [dense<1> : tensor<2xi32>, dense<1> : tensor<3xi32>]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{there is an input for argument 1, but no function to run has that argument}}
    %error = transform.check_equivalence %root {inputs = [1, 2]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{there is an input for argument 0 of @g, but no function}}
    %error = transform.check_equivalence %root {inputs = ["@g:0=1"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{there are two inputs for argument 0}}
    %error = transform.check_equivalence %root {inputs = [1, "0=2"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{has no option 'input'}}
    %error = transform.check_equivalence %root {input = [1]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{needs a finite 'rtol' that is not negative}}
    %error = transform.check_equivalence %root {rtol = -1.0} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{needs a region that yields nothing}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.yield %f : !op
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{needs a region with one argument, an op handle}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{that range holds no whole number}}
    %error = transform.check_equivalence %root {inputs = ["uniform(0.2, 0.8)"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{needs a 'timeout' of more than 0 seconds}}
    %seconds = transform.measure_runtime %root {timeout = 0} : (!op) -> !transform.any_param
    transform.yield
  }
}
