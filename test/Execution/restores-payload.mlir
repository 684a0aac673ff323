// RUN: %interpret --split-input-file --verify-diagnostics %s | FileCheck %s

// A failed check leaves the payload as it was.

// Handles to functions, and into functions that did not change, stay valid.
!op = !transform.any_op
// CHECK-LABEL: func @changed() -> i32 attributes {seen}
// CHECK-NEXT: arith.constant {fault} 1 : i32
// CHECK: arith.constant {bystander, seen} 5
func.func @changed() -> i32 {
  %c = arith.constant {fault} 1 : i32
  return %c : i32
}
func.func @untouched() -> i32 {
  cf.br ^first
^second:
  return %c : i32
^first:
  %c = arith.constant {bystander} 5 : i32
  cf.br ^second
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %other = transform.structured.match attributes {bystander} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %error = transform.check_equivalence %funcs : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %site = transform.structured.match attributes {fault} in %scope : (!op) -> !op
        %new = transform.param.constant 2 : i32 -> !transform.any_param
        transform.annotate %site "value" = %new : !op, !transform.any_param
      }
    }
    transform.annotate %funcs "seen" : !op
    transform.annotate %other "seen" : !op
    transform.yield
  }
}

// -----

// A handle into a restored function is invalid.
!op = !transform.any_op
func.func @changed() -> i32 {
  %c = arith.constant {fault} 1 : i32
  return %c : i32
}
func.func @untouched() -> i32 {
  cf.br ^first
^second:
  return %c : i32
^first:
  %c = arith.constant {bystander} 5 : i32
  cf.br ^second
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %stale = transform.structured.match attributes {fault} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      // expected-note @below {{this check failed, and restored the payload}}
      %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
        %new = transform.param.constant 2 : i32 -> !transform.any_param
        transform.annotate %site "value" = %new : !op, !transform.any_param
      }
    }
    // expected-error @below {{op uses a handle that is no longer valid}}
    transform.annotate %stale "seen" : !op
    transform.yield
  }
}

// -----

// Symbols that were erased, added or renamed come back in order, when the region itself fails.
!op = !transform.any_op
// CHECK-LABEL: func private @dead
// CHECK-NOT: func.func
// CHECK: func @loops
// CHECK-NOT: call
// CHECK: scf.for
// CHECK-NOT: func.func
// CHECK: transform.named_sequence
func.func private @dead() {
  return
}
func.func @loops(%m: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %site = transform.structured.match attributes {sym_name = "dead"} in %f : (!op) -> !op
        %new = transform.param.constant "renamed" -> !transform.any_param
        transform.annotate %site "sym_name" = %new : !op, !transform.any_param
        %loop = transform.structured.match ops{["scf.for"]} in %f : (!op) -> !op
        %body, %call = transform.loop.outline %loop {func_name = "outlined"} : (!op) -> (!op, !op)
        transform.match.operation_name %f ["no.such_op"] : !op
      }
    }
    transform.yield
  }
}

// -----

// The alternative that is wrong gives way to the next, in a function that calls another.
!op = !transform.any_op
// CHECK-LABEL: func @caller
// CHECK-NEXT: arith.constant {fault, second} 1 : i32
func.func @caller() -> i32 {
  %c = arith.constant {fault} 1 : i32
  %r = call @callee(%c) : (i32) -> i32
  return %r : i32
}
func.func private @callee(%x: i32) -> i32 {
  return %x : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match attributes {sym_name = "caller"} in %root : (!op) -> !op
    transform.alternatives %func : !op {
    ^bb0(%clone: !op):
      %error = transform.check_equivalence %clone : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
        %new = transform.param.constant 2 : i32 -> !transform.any_param
        transform.annotate %site "value" = %new : !op, !transform.any_param
      }
    }, {
    ^bb0(%clone: !op):
      %error = transform.check_equivalence %clone : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
        %new = transform.param.constant unit -> !transform.any_param
        transform.annotate %site "second" = %new : !op, !transform.any_param
      }
    }
    transform.yield
  }
}

// -----

// The same, with a whole module as the scope.
!op = !transform.any_op
// CHECK-LABEL: module @inner
// CHECK: arith.constant {fault, second} 1 : i32
module @inner {
  func.func @changed() -> i32 {
    %c = arith.constant {fault} 1 : i32
    return %c : i32
  }
  func.func @untouched() -> i32 {
    %c = arith.constant {bystander} 5 : i32
    return %c : i32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %inner = transform.structured.match attributes {sym_name = "inner"} in %root : (!op) -> !op
    transform.alternatives %inner : !op {
    ^bb0(%clone: !op):
      %error = transform.check_equivalence %clone : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
        %new = transform.param.constant 2 : i32 -> !transform.any_param
        transform.annotate %site "value" = %new : !op, !transform.any_param
      }
    }, {
    ^bb0(%clone: !op):
      %error = transform.check_equivalence %clone : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
        %new = transform.param.constant unit -> !transform.any_param
        transform.annotate %site "second" = %new : !op, !transform.any_param
      }
    }
    transform.yield
  }
}

// -----

// A loop over ops outlives the body that they were in.
!op = !transform.any_op
// CHECK-LABEL: func @pair
// CHECK-NEXT: arith.constant 1 : i32
// CHECK-NEXT: arith.constant 3 : i32
func.func @pair() -> (i32, i32) {
  %a = arith.constant 1 : i32
  %b = arith.constant 3 : i32
  return %a, %b : i32, i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %constants = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    transform.foreach %constants : !op {
    ^bb0(%constant: !op):
      %func = transform.get_parent_op %constant : (!op) -> !op
      transform.sequence %root : !op failures(suppress) {
      ^bb0(%scope: !op):
        %error = transform.check_equivalence %func : (!op) -> !transform.any_param {
        ^bb0(%f: !op):
          %new = transform.param.constant 2 : i32 -> !transform.any_param
          transform.annotate %constant "value" = %new : !op, !transform.any_param
        }
      }
    }
    transform.yield
  }
}

// -----

// The script is in the payload's own module, and a pass consumes the handles.
// CHECK-LABEL: func @folds
// CHECK-NEXT: arith.constant {fault} 1 : i32
// CHECK-NEXT: arith.addi
// CHECK: transform.named_sequence
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @folds() -> i32 {
    %c = arith.constant {fault} 1 : i32
    %sum = arith.addi %c, %c : i32
    return %sum : i32
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %site = transform.structured.match attributes {fault} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %error = transform.check_equivalence %func : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        %new = transform.param.constant 2 : i32 -> !transform.any_param
        transform.annotate %site "value" = %new : !op, !transform.any_param
        %folded = transform.apply_registered_pass "canonicalize" to %f : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----

// bf16 is too coarse, so f16 gets its turn.
// CHECK-LABEL: func @narrows(%arg0: tensor<8xf32>)
// CHECK-NOT: bf16
// CHECK: arith.negf {{.*}} : tensor<8xf16>
!op = !transform.any_op
func.func @narrows(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = arith.negf %x : tensor<8xf32>
  return %y : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %func : !op {
    ^bb0(%try: !op):
      %error = transform.check_equivalence %try {rtol = 1.0e-3} : (!op) -> !transform.any_param {
      ^bb0(%f: !op):
        transform.retype_function_tensors %f from f32 to bf16 {keep_signature} : (!op) -> !op
      }
    }, {
    ^bb0(%try: !op):
      transform.retype_function_tensors %try from f32 to f16 {keep_signature} : (!op) -> !op
    }
    transform.yield
  }
}
