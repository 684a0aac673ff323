// RUN: %interpret %s --split-input-file -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t --split-input-file | diff %t -

!t = tensor<8xf32>
!v = vector<4xf32>

// CHECK-LABEL: func.func @sum({{.*}}xf16>) -> f16
// CHECK: scf.parallel {{.*}} -> f32
// CHECK: tensor.extract {{.*}} : tensor<8xf16>
// CHECK: arith.addf {{.*}} : f32
func.func @sum(%x: !t) -> f32 {
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %y = scf.parallel (%i) = (%first) to (%end) step (%step) init (%zero) -> f32 {
    %element = tensor.extract %x[%i] : !t
    scf.reduce(%element : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %y : f32
}

// CHECK-LABEL: func.func @maximum(
// CHECK-NOT: f32
// CHECK: return {{.*}} : f16
func.func @maximum(%x: !t) -> f32 {
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 8 : index
  %lowest = arith.constant 0xFF800000 : f32
  %y = scf.parallel (%i) = (%first) to (%end) step (%step) init (%lowest) -> f32 {
    %element = tensor.extract %x[%i] : !t
    scf.reduce(%element : f32) {
    ^bb0(%a: f32, %b: f32):
      %larger = arith.maximumf %a, %b : f32
      scf.reduce.return %larger : f32
    }
  }
  return %y : f32
}

// CHECK-LABEL: func.func @masked(
// CHECK: vector.transfer_read {{.*}} -> vector<4xf16>
// CHECK: vector.reduction {{.*}} -> f32
// CHECK: vector.transfer_write {{.*}} -> tensor<8xf16>
func.func @masked(%x: !t) -> (!t, f32) {
  %first = arith.constant 0 : index
  %second = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %mask = vector.constant_mask [3] : vector<4xi1>
  %read = vector.mask %mask { vector.transfer_read %x[%first], %zero {in_bounds = [true]} : !t, !v } : vector<4xi1> -> !v
  %sum = vector.mask %mask { vector.reduction <add>, %read : !v into f32 } : vector<4xi1> -> f32
  %y = vector.mask %mask { vector.transfer_write %read, %x[%second] {in_bounds = [true]} : !v, !t } : vector<4xi1> -> !t
  return %y, %sum : !t, f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 5.0e-3} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    }
    transform.yield
  }
}

// -----

!t = tensor<4xf32>

// What enters a masked op has the range that is recorded on the mask.
// CHECK-LABEL: func.func @quantized(%{{.*}}: tensor<4xi8>
// CHECK: vector.transfer_write {{.*}} -> tensor<4xi8>
func.func @quantized(%x: !t {scalpel.range = [-1, 1]}) -> !t {
  %first = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %mask = vector.constant_mask [3] : vector<4xi1>
  %read = vector.transfer_read %x[%first], %zero : !t, vector<4xf32>
  %twice = arith.addf %read, %read : vector<4xf32>
  %y = vector.mask %mask { vector.transfer_write %twice, %x[%first] : vector<4xf32>, !t }
      {scalpel.range = [-2, 2]} : vector<4xi1> -> !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 5.0e-2} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to i8 : (!op) -> !op
    }
    transform.yield
  }
}
