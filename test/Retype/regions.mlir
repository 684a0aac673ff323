// RUN: %interpret %s | FileCheck %s

!t = tensor<4xf32>

// CHECK-LABEL: func.func @control_flow(
// CHECK-NOT: f32
func.func @control_flow(%x: !t, %c: i1, %i: index) -> !t {
  %w = scf.while (%a = %x) : (!t) -> !t {
    scf.condition(%c) %a : !t
  } do {
  ^bb0(%b: !t):
    %n = arith.negf %b : !t
    scf.yield %n : !t
  }
  %s = scf.index_switch %i -> !t
  case 0 { scf.yield %w : !t }
  default { scf.yield %x : !t }
  %f = scf.forall (%j) in (4) shared_outs(%out = %s) -> !t {
    %slice = tensor.extract_slice %x[%j] [1] [1] : !t to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %slice into %out[%j] [1] [1] : tensor<1xf32> into !t
    }
  }
  %g = tensor.generate {
  ^bb0(%k: index):
    %e = tensor.extract %f[%k] : !t
    tensor.yield %e : f32
  } : !t
  cf.cond_br %c, ^exit(%g : !t), ^exit(%x : !t)
^exit(%r: !t):
  return %r : !t
}

// CHECK-LABEL: func.func @vectors(
// CHECK: vector.transfer_read {{.*}} : tensor<4xf16>, vector<4xf16>
// CHECK: vector.reduction <add>, {{.*}} : vector<4xf32> into f32
// CHECK: vector.transfer_write {{.*}} : vector<4xf16>, tensor<4xf16>
func.func @vectors(%x: !t, %i: index) -> !t {
  %pad = arith.constant 0.0 : f32
  %v = vector.transfer_read %x[%i], %pad : !t, vector<4xf32>
  %sum = vector.reduction <add>, %v : vector<4xf32> into f32
  %b = vector.broadcast %sum : f32 to vector<4xf32>
  %y = vector.transfer_write %b, %x[%i] : vector<4xf32>, !t
  return %y : !t
}

// A loop carries the type that it computes in, whatever is around it.
// CHECK-LABEL: func.func @carried(
// CHECK: scf.for {{.*}} -> (tensor<4xf16>, tensor<4xf32>)
// CHECK-NEXT: arith.negf
// CHECK-NEXT: math.tanh
// CHECK-NEXT: scf.yield
func.func @carried(%x: !t, %n: index) -> (!t, !t) {
  %a = call @external(%x) : (!t) -> !t
  %r:2 = scf.for %i = %n to %n step %n iter_args(%narrow = %a, %wide = %x) -> (!t, !t) {
    %negated = arith.negf %narrow : !t
    %bounded = math.tanh %wide : !t
    scf.yield %negated, %bounded : !t, !t
  }
  %b = call @external(%r#0) : (!t) -> !t
  return %b, %r#1 : !t, !t
}
func.func private @external(!t) -> !t

// A body converts its own scalars.
// CHECK-LABEL: func.func @fused(
// CHECK: linalg.generic {{.*}} ins(%{{.*}} : tensor<4xf16>) outs(%{{.*}} : tensor<4xf16>)
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.extf
// CHECK-NEXT: arith.negf {{.*}} : f32
// CHECK-NEXT: math.exp {{.*}} : f32
// CHECK-NEXT: arith.truncf
#id = affine_map<(i) -> (i)>
func.func @fused(%x: !t) -> !t {
  %y = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%x : !t) outs(%x : !t) {
  ^bb0(%in: f32, %out: f32):
    %n = arith.negf %in : f32
    %e = math.exp %n : f32
    linalg.yield %e : f32
  } -> !t
  return %y : !t
}

// A tensor that served only for its shape is not converted, and not kept.
// CHECK-LABEL: func.func @shape_only(
// CHECK-NOT: arith.negf
// CHECK: linalg.exp {{.*}} -> tensor<4xf32>
func.func @shape_only(%x: !t) -> !t {
  %shape = arith.negf %x : !t
  %y = linalg.exp ins(%x : !t) outs(%shape : !t) -> !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
