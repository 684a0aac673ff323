// RUN: %interpret --allow-unregistered-dialect --split-input-file --verify-diagnostics %s -o /dev/null

// Failing to run is a failure of its own, and the interpreter survives it.

// A crash is laid at the door of the function that crashed.
!op = !transform.any_op
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// expected-note @below {{in the payload here}}
func.func @wild() -> i32 {
  %null = llvm.mlir.zero : !llvm.ptr
  %x = llvm.load volatile %null : !llvm.ptr -> i32
  return %x : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@wild could not be run: it crashed (Segmentation fault) while running @wild}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> i1 {
  %no = arith.constant false
  cf.assert %no, "sizes must match"
  return %no : i1
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{it crashed (Aborted) while running @f; it last printed: sizes must match}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func private @exit(i32)
// expected-note @below {{in the payload here}}
func.func @f(%x: i32) -> i32 {
  call @exit(%x) : (i32) -> ()
  return %x : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{it exited while running @f}}
    %error = transform.check_equivalence %root {inputs = [0]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

// The rewrite makes a loop endless.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> i1 {
  %go = arith.constant {fault} false
  cf.br ^loop
^loop:
  cf.cond_br %go, ^loop, ^done
^done:
  return %go : i1
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{after the rewrite, @f could not be run: it exceeded the time limit of 2 s while running @f}}
    %error = transform.check_equivalence %root {timeout = 2} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant true -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> memref<1000000000xi8> {
  %m = memref.alloc() : memref<1000000000xi8>
  return %m : memref<1000000000xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{it exceeded the memory limit of 500 MB while running @f}}
    %error = transform.check_equivalence %root {memory_limit = 500} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

// An op that a pass rejects, in one function of two.
!op = !transform.any_op
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
func.func @g(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{in the payload here}}
  %y = "npu.relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@g could not be run: --one-shot-bufferize failed on 'npu.relu': op was not bufferized}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

// An op that no pass knows.
!op = !transform.any_op
func.func @f(%x: f32) -> f32 {
  // expected-note @below {{in the payload here}}
  %y = "npu.relu"(%x) : (f32) -> f32
  return %y : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{no pass lowered 'npu.relu' to the LLVM dialect}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

// A pass of upstream crashes on two dynamic sizes in one group.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%m: memref<?xf32>, %a: index, %b: index) -> memref<?x?xf32> {
  %e = memref.expand_shape %m [[0, 1]] output_shape [%a, %b] : memref<?xf32> into memref<?x?xf32>
  return %e : memref<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{while lowering with --expand-strided-metadata}}
    %error = transform.check_equivalence %root {inputs = ["6", 2, 3]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

// The rewrite leaves IR that is not valid.
!op = !transform.any_op
func.func @f() -> f32 {
  // expected-note @below {{in the payload here}}
  %c = arith.constant {fault} 1.0 : f32
  return %c : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{after the rewrite, @f could not be run: 'arith.constant' op failed to verify}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 1 : i32 -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// The rewrite takes the function away.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{after the rewrite, @f could not be run: there is no func.func of that name}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match ops{["func.func"]} in %f : (!op) -> !op
      %new = transform.param.constant "g" -> !transform.any_param
      transform.annotate %site "sym_name" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func private @vendor(f32) -> f32
// expected-note @below {{in the payload here}}
func.func @f(%x: f32) -> f32 {
  %y = call @vendor(%x) : (f32) -> f32
  return %y : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{nothing defines vendor; name the library that does in shared_libs}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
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
    // expected-error @below {{the library 'missing.so' does not exist}}
    %error = transform.check_equivalence %root {shared_libs = ["missing.so"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

// Weights were elided from a dump.
!op = !transform.any_op
func.func @f() -> tensor<2xf32> {
  // expected-note @below {{in the payload here}}
  %c = arith.constant dense_resource<__elided__> : tensor<2xf32>
  return %c : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{the resource '__elided__' has no data}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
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
    // expected-error @below {{the pipeline is not valid: 'no-such-pass' does not refer to a registered pass}}
    %error = transform.check_equivalence %root {pipeline = "no-such-pass"} : (!op) -> !transform.any_param {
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
    // expected-error @below {{no pass lowered 'func.func' to the LLVM dialect}}
    %error = transform.check_equivalence %root {pipeline = "cse"} : (!op) -> !transform.any_param {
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
    // expected-error @below {{the pipeline changed how public functions are called}}
    %error = transform.check_equivalence %root {pipeline = "finalize-memref-to-llvm,convert-func-to-llvm{use-bare-ptr-memref-call-conv},reconcile-unrealized-casts"} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: complex<f32>) -> complex<f32> {
  return %x : complex<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{argument 0 has type complex<f32>, and only integers, floats}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func private @f() -> f32
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{there is no function to run: no target is a function definition}}
    %error = transform.check_equivalence %funcs : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

// A run that checks no function is no pass.
!op = !transform.any_op
func.func private @f(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{there is no function to run: no target is a function definition or holds a public one}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %none = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{there is no function to run: the handle is empty}}
    %error = transform.check_equivalence %none : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%m: memref<2xf32>) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{no function was checked: @f returns, writes and prints nothing}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> i1 {
  %go = arith.constant true
  %no = arith.constant false
  cf.assert %no, "stop"
  cf.br ^loop
^loop:
  cf.cond_br %go, ^loop, ^done
^done:
  return %go : i1
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f could not be run: it crashed (Aborted) while timing @f}}
    %seconds = transform.measure_runtime %root : (!op) -> !transform.any_param
    transform.yield
  }
}
