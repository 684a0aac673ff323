// RUN: %interpret %s | FileCheck %s

// The script names @f, which does not take its address.

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func private @f() -> i32
  // CHECK-NEXT: arith.constant 4 : i32
  func.func private @f(%a: i32) -> i32 {
    return %a : i32
  }
  func.func @entry() {
    %a = arith.constant 4 : i32
    // CHECK: call @f() {matched}
    call @f(%a) : (i32) -> i32
    return
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %call = transform.structured.match attributes {callee = @f} in %root : (!op) -> !op
    transform.propagate_call_constants %root : (!op) -> !op
    transform.annotate %call "matched" : !op
    transform.yield
  }
}
