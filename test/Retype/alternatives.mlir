// transform.alternatives hands out a copy, whose callers cannot be updated.
// RUN: %interpret %s --split-input-file --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

!t = tensor<2xf32>

// CHECK: func.func @called(%{{.*}}: tensor<2xf32>)
// CHECK: arith.negf {{.*}} : tensor<2xf16>
// expected-remark @below {{this is a copy of the function, and its callers are out of reach: retype it outside 'transform.alternatives', or use 'keep_signature'}}
func.func @called(%x: !t) -> !t {
  %y = arith.negf %x : !t
  return %y : !t
}

// CHECK: func.func @uncalled(%{{.*}}: tensor<2xf16>)
// CHECK: call @called({{.*}} -> tensor<2xf32>
func.func @uncalled(%x: !t) -> !t {
  // expected-remark @below {{the call converts, because its callee is indirect or out of reach}}
  %y = call @called(%x) : (!t) -> !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%f: !op):
      transform.alternatives %f : !op {
      ^bb0(%copy: !op):
        transform.retype_function_tensors %copy from f32 to f16 : (!op) -> !op
      }, {
      ^bb0(%copy: !op):
        transform.retype_function_tensors %copy from f32 to f16 {keep_signature} : (!op) -> !op
      }
    }
    transform.yield
  }
}

// -----

!t = tensor<2xf32>

// The copy of a module holds the callers too.
module @inner {
  // CHECK: func.func private @callee(%{{.*}}: tensor<2xf16>)
  func.func private @callee(%x: !t) -> !t {
    return %x : !t
  }
  // CHECK: call @callee({{.*}} -> tensor<2xf16>
  func.func @caller(%x: !t) -> !t {
    %y = call @callee(%x) : (!t) -> !t
    return %y : !t
  }
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %inner = transform.structured.match attributes {sym_name = "inner"} in %root : (!op) -> !op
    transform.alternatives %inner : !op {
    ^bb0(%copy: !op):
      %f = transform.structured.match ops{["func.func"]} in %copy : (!op) -> !op
      transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!t = tensor<2xf32>

// A function of the same name in another module is not the original.
module @uncalled {
  // CHECK-LABEL: module @uncalled
  // CHECK-NEXT: func.func @f(%{{.*}}: tensor<2xf16>)
  func.func @f(%x: !t) -> !t attributes {target} {
    return %x : !t
  }
}
module @called {
  // CHECK: func.func private @f(%{{.*}}: tensor<2xf32>)
  func.func private @f(%x: !t) -> !t {
    return %x : !t
  }
  func.func @caller(%x: !t) -> !t {
    %y = call @f(%x) : (!t) -> !t
    return %y : !t
  }
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match attributes {target} in %root : (!op) -> !op
    transform.alternatives %f : !op {
    ^bb0(%copy: !op):
      transform.retype_function_tensors %copy from f32 to f16 : (!op) -> !op
    }
    transform.yield
  }
}
