// RUN: %interpret %s --verify-diagnostics --remarks-filter-missed=scalpel | FileCheck %s

// Moving and comparing on integers would lose these functions' data.

!t = tensor<4xf32>

// CHECK-LABEL: func.func @mild_mask(%{{.*}}: tensor<4xi8>
func.func @mild_mask(%x: !t) -> !t {
  %keep = arith.constant dense<[true, false, true, false]> : tensor<4xi1>
  %mask = arith.constant dense<-1.0e4> : !t
  // expected-remark @below {{'arith.select' stays f32: its operands differ too much in size to share a scale}}
  %masked = arith.select %keep, %x, %mask : tensor<4xi1>, !t
  %y = math.exp %masked : !t
  return %y : !t
}

// CHECK-LABEL: func.func @unlike(%{{.*}}: tensor<4xi8>
func.func @unlike(%x: !t) -> tensor<8xf32> {
  %factor = arith.constant dense<100.0> : !t
  %large = arith.mulf %x, %factor : !t
  // expected-remark @below {{'tensor.concat' stays f32}}
  %y = tensor.concat dim(0) %x, %large : (!t, !t) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK-LABEL: func.func @guarded(%{{.*}}: tensor<4xi8>
func.func @guarded(%x: !t) -> !t {
  %least = arith.constant dense<1.0e-4> : !t
  // expected-remark @below {{what this op makes of its constants does not fit i8}}
  %positive = arith.maximumf %x, %least : !t
  %y = arith.divf %x, %positive : !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.calibrate_ranges %funcs : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 5.0e-2} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to i8 : (!op) -> !op
    }
    transform.yield
  }
}
