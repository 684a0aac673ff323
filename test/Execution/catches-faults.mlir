// RUN: %interpret --split-input-file --verify-diagnostics %s -o /dev/null

// Each region plants a fault by overwriting an attribute of the op marked `fault`.

// A slice moves by one.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x4xi32>) -> tensor<2x2xi32> {
  %y = tensor.extract_slice %x[0, 1] [2, 2] [1, 1] {fault} : tensor<2x4xi32> to tensor<2x2xi32>
  return %y : tensor<2x2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: result 0 at [1, 1] was 6 and is 9 (seed 0, sample 0)}}
    %error = transform.check_equivalence %root {inputs = ["dense<[[0, 1, 2, 3], [4, 5, 6, 9]]>"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant array<i64: 0, 2> -> !transform.any_param
      transform.annotate %site "static_offsets" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// The default inputs find it too, and the message gives their seed.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2x4xi32>) -> tensor<2x2xi32> {
  %y = tensor.extract_slice %x[0, 1] [2, 2] [1, 1] {fault} : tensor<2x4xi32> to tensor<2x2xi32>
  return %y : tensor<2x2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error-re @below {{@f differs: result 0 at {{.*}} (seed 7, sample {{[0-2]}})}}
    %error = transform.check_equivalence %root {seed = 7} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant array<i64: 0, 2> -> !transform.any_param
      transform.annotate %site "static_offsets" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// Two results change places.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%a: f32, %b: f32) -> (f32, f32) {
  %keep = arith.constant {fault} true
  %x = arith.select %keep, %a, %b : f32
  %y = arith.select %keep, %b, %a : f32
  return %x, %y : f32, f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: result 0 was 1.5 and is 2}}
    %error = transform.check_equivalence %root {inputs = [1.5, 2]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant false -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// No tolerance lets a NaN pass.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant {fault} dense<[100.0, 0.0]> : tensor<2xf32>
  %y = arith.addf %x, %c : tensor<2xf32>
  return %y : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: result 0 at [1] was 1 and is nan}}
    %error = transform.check_equivalence %root {inputs = ["dense<[0.0, 1.0]>"], atol = 1.0e30} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<[100.0, 0x7FC00000]> : tensor<2xf32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// Nor does an infinity in the output widen the tolerance.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> tensor<2xf32> {
  %c = arith.constant {fault} dense<[0x7F800000, 1.0]> : tensor<2xf32>
  return %c : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{result 0 at [1] was 1 and is 2, off by 1 where 0.01 is allowed}}
    %error = transform.check_equivalence %root {rtol = 0.01} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<[0x7F800000, 2.0]> : tensor<2xf32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// NaN agrees with NaN, and an infinity with itself.
!op = !transform.any_op
func.func @f() -> tensor<2xf32> {
  %c = arith.constant {fault} dense<[0x7FC00000, 0xFF800000]> : tensor<2xf32>
  return %c : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
    }
    // expected-remark @below {{0.000000e+00 : f64}}
    transform.debug.emit_param_as_remark %error : !transform.any_param
    transform.yield
  }
}

// -----

// The default is exact, to the last bit of a float...
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> f64 {
  %c = arith.constant {fault} 1.0 : f64
  return %c : f64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{was 1 and is 1.0000000000000002}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 0x3FF0000000000001 : f64 -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// ...and of an integer, which rtol does not excuse.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> i64 {
  %c = arith.constant {fault} 9223372036854775806 : i64
  return %c : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{was 9223372036854775806 and is 9223372036854775807}}
    %error = transform.check_equivalence %root {rtol = 0.5} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 9223372036854775807 : i64 -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// rtol is a share of the largest element, and the op returns the error.
!op = !transform.any_op
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant {fault} dense<[100.0, 0.0]> : tensor<2xf32>
  %y = arith.addf %x, %c : tensor<2xf32>
  return %y : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root {inputs = ["dense<[0.0, 1.0]>"], rtol = 0.01} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<[100.0, 0.5]> : tensor<2xf32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    // expected-remark @below {{5.000000e-01 : f64}}
    transform.debug.emit_param_as_remark %error : !transform.any_param
    transform.yield
  }
}

// -----

// With per_element it is a share of each.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant {fault} dense<[100.0, 0.0]> : tensor<2xf32>
  %y = arith.addf %x, %c : tensor<2xf32>
  return %y : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{at [1] was 1 and is 1.5, off by 0.5 where 0.01 is allowed}}
    %error = transform.check_equivalence %root {inputs = ["dense<[0.0, 1.0]>"], rtol = 0.01, per_element} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<[100.0, 0.5]> : tensor<2xf32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant {fault} dense<[100.0, 0.0]> : tensor<2xf32>
  %y = arith.addf %x, %c : tensor<2xf32>
  return %y : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{at [1] was 1 and is 1.5, off by 0.5 where 0.25 is allowed}}
    %error = transform.check_equivalence %root {inputs = ["dense<[0.0, 1.0]>"], atol = 0.25} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<[100.0, 0.5]> : tensor<2xf32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// A store goes to the wrong element of a strided argument.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%m: memref<2x2xi32, strided<[-5, 2], offset: 7>>) {
  %c1 = arith.constant 1 : index
  %at = arith.constant {fault} 0 : index
  %v = arith.constant 9 : i32
  memref.store %v, %m[%c1, %at] : memref<2x2xi32, strided<[-5, 2], offset: 7>>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: argument 0 at [1, 0] was 9 and is 3}}
    %error = transform.check_equivalence %root {inputs = ["dense<[[1, 2], [3, 4]]>"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 1 : index -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// A global gets the wrong value.
!op = !transform.any_op
memref.global "private" @state : memref<i32> = dense<0>
// expected-note @below {{in the payload here}}
func.func @f() {
  %m = memref.get_global @state : memref<i32>
  %v = arith.constant {fault} 9 : i32
  memref.store %v, %m[] : memref<i32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: global @state was 9 and is 0}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 0 : i32 -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// A function prints something else.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @main() {
  %v = arith.constant {fault} dense<[1.0, 2.0]> : vector<2xf32>
  vector.print %v : vector<2xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@main differs: printed output at [1] was 2 and is 3}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<[1.0, 3.0]> : vector<2xf32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// A dynamic size changes.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<4xf32>) -> tensor<?xf32> {
  %n = arith.constant {fault} 3 : index
  %y = tensor.extract_slice %x[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  return %y : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: result 0 had shape 3 and has 2}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 2 : index -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// Zeros are no longer written: fresh memory must not pass for them.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f() -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %at = arith.constant {fault} 1 : index
  %empty = tensor.empty() : tensor<2xf32>
  %a = tensor.insert %zero into %empty[%c0] : tensor<2xf32>
  %b = tensor.insert %zero into %a[%at] : tensor<2xf32>
  return %b : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{result 0 at [1] was 0 and is nan}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 0 : index -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// The fault is in a callee of the second function.
!op = !transform.any_op
func.func @first(%x: f32) -> f32 {
  return %x : f32
}
func.func private @callee() -> i8 {
  %c = arith.constant {fault} -3 : i8
  return %c : i8
}
// expected-note @below {{in the payload here}}
func.func @second() -> i8 {
  %c = call @callee() : () -> i8
  return %c : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@second differs: result 0 was -3 and is 3}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 3 : i8 -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// Integers with a scale are compared as the numbers that they stand for.
!op = !transform.any_op
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<i8> {scalpel.scale = 0.5}) -> (tensor<i8> {scalpel.scale = 0.5, scalpel.zero_point = 2}) attributes {fault} {
  return %x : tensor<i8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{result 0 was 2 and is 1.5}}
    %error = transform.check_equivalence %root {inputs = [3.0]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant [{scalpel.scale = 0.25}] -> !transform.any_param
      transform.annotate %site "res_attrs" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// Only the state changes. What is stored has a later use.
!op = !transform.any_op
ml_program.global private mutable @state(dense<10> : tensor<i32>) : tensor<i32>
// expected-note @below {{in the payload here}}
func.func @f() -> tensor<i32> {
  %step = arith.constant {fault} dense<1> : tensor<i32>
  %old = ml_program.global_load @state : tensor<i32>
  %new = arith.addi %old, %step : tensor<i32>
  ml_program.global_store @state = %new : tensor<i32>
  %none = arith.subi %new, %new : tensor<i32>
  return %none : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: global @state was 11 and is 12}}
    %error = transform.check_equivalence %root : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<2> : tensor<i32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// An unranked tensor is passed to a library, and written while it is needed.
// The one whole number in its range is 2.
!op = !transform.any_op
func.func private @printMemrefI32(tensor<*xi32>)
// expected-note @below {{in the payload here}}
func.func @f(%x: tensor<*xi32>) -> tensor<1xi32> {
  %step = arith.constant {fault} dense<1> : tensor<1xi32>
  %ranked = tensor.cast %x : tensor<*xi32> to tensor<1xi32>
  %sum = arith.addi %ranked, %step : tensor<1xi32>
  call @printMemrefI32(%x) : (tensor<*xi32>) -> ()
  %product = arith.muli %sum, %ranked : tensor<1xi32>
  return %product : tensor<1xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{@f differs: result 0 at [0] was 6 and is 8 (seed 0, sample 0)}}
    %error = transform.check_equivalence %root {inputs = ["1 uniform(1.01, 2.01)"]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant dense<2> : tensor<1xi32> -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}

// -----

// A folder would take this write for one of the whole tensor.
// expected-note @below {{in the payload here}}
func.func @f(%from: tensor<2xi32>, %to: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %count = arith.constant {fault} 1 : index
  %zero = arith.constant 0 : i32
  %mask = vector.create_mask %count : vector<2xi1>
  %all = vector.transfer_read %from[%c0], %zero {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
  %y = vector.mask %mask {
    vector.transfer_write %all, %to[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  } : vector<2xi1> -> tensor<2xi32>
  return %y : tensor<2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{result 0 at [1] was 7 and is 5}}
    %error = transform.check_equivalence %root {inputs = [5, 7]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %site = transform.structured.match attributes {fault} in %f : (!op) -> !op
      %new = transform.param.constant 2 : index -> !transform.any_param
      transform.annotate %site "value" = %new : !op, !transform.any_param
    }
    transform.yield
  }
}
