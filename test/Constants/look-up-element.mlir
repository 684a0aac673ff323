// RUN: %interpret %s --split-input-file --verify-diagnostics

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func @f(%n: index) -> (tensor<2x3xi8>, tensor<2x3xi8>, tensor<?x3xi8>, tensor<2x3xi8>) {
  %dense = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %resource = arith.constant dense_resource<blob> : tensor<2x3xi8>
  %nine = arith.constant 9 : i8
  %splat = tensor.splat %nine[%n] : tensor<?x3xi8>
  %sparse = arith.constant sparse<[[1, 0]], [8]> : tensor<2x3xi8>
  return %dense, %resource, %splat, %sparse
      : tensor<2x3xi8>, tensor<2x3xi8>, tensor<?x3xi8>, tensor<2x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %v = transform.get_operand %return[all] : (!op) -> !value
    %elements = transform.get_constant_value %v {index = [1, 0]} : (!value) -> !transform.param<i8>
    // expected-remark @below {{4 : i8, 13 : i8, 9 : i8, 8 : i8}}
    transform.debug.emit_param_as_remark %elements : !transform.param<i8>
    transform.yield
  }
}
{-# dialect_resources: {builtin: {blob: "0x010000000A0B0C0D0E0F"}} #-}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func @f() -> tensor<2x3xi8> {
  // expected-note @below {{the value is here}}
  %0 = arith.constant dense<1> : tensor<2x3xi8>
  return %0 : tensor<2x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %v = transform.get_operand %return[0] : (!op) -> !value
    // expected-error @below {{index 3 is out of range for dimension 1 of tensor<2x3xi8>}}
    transform.get_constant_value %v {index = [0, 3]} : (!value) -> !param
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func @f() -> tensor<2x3xi8> {
  // expected-note @below {{the value is here}}
  %0 = arith.constant dense<1> : tensor<2x3xi8>
  return %0 : tensor<2x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %v = transform.get_operand %return[0] : (!op) -> !value
    // expected-error @below {{index -1 is out of range for dimension 0 of tensor<2x3xi8>}}
    transform.get_constant_value %v {index = [-1, 0]} : (!value) -> !param
    transform.yield
  }
}

// -----

!op = !transform.any_op
!value = !transform.any_value
!param = !transform.any_param
func.func @f() -> tensor<2x3xi8> {
  // expected-note @below {{the value is here}}
  %0 = arith.constant dense<1> : tensor<2x3xi8>
  return %0 : tensor<2x3xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %v = transform.get_operand %return[0] : (!op) -> !value
    // expected-error @below {{the index has rank 1, but tensor<2x3xi8> has rank 2}}
    transform.get_constant_value %v {index = [0]} : (!value) -> !param
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @foreign_type() {
  // expected-note @below {{the value is here}}
  %0 = llvm.mlir.constant(dense_resource<bytes> : tensor<2xi8>) : !llvm.array<2 x i8>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["llvm.mlir.constant"]} in %root : (!op) -> !op
    %v = transform.get_result %op[0] : (!op) -> !transform.any_value
    // expected-error @below {{the elements of dense_resource<bytes> : tensor<2xi8> cannot be read}}
    transform.get_constant_value %v {index = [0]} : (!transform.any_value) -> !transform.any_param
    transform.yield
  }
}
{-# dialect_resources: {builtin: {bytes: "0x010000000102"}} #-}
