// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: scalpel-opt %t --script=retype-bf16 | diff %t -

// In bf16, adding 1 to 256 gives 256.

!t = tensor<4xf32>
#each = affine_map<(i) -> (i)>

// CHECK-LABEL: func.func @sum
// CHECK-COUNT-33: arith.addf {{.*}} : tensor<4xf32>
func.func @sum(%start: !t, %x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c33 = arith.constant 33 : index
  %y = scf.for %i = %c0 to %c33 step %c1 iter_args(%sum = %start) -> !t {
    %next = arith.addf %sum, %x : !t
    scf.yield %next : !t
  }
  return %y : !t
}

// CHECK-LABEL: func.func @in_bodies
// CHECK-COUNT-32: linalg.map {{.*}} outs({{.*}} : tensor<4xf32>)
func.func @in_bodies(%start: !t, %x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c33 = arith.constant 33 : index
  %y = scf.for %i = %c0 to %c33 step %c1 iter_args(%sum = %start) -> !t {
    %next = linalg.map { arith.addf } ins(%sum, %x : !t, !t) outs(%x : !t)
    scf.yield %next : !t
  }
  return %y : !t
}

// CHECK-LABEL: func.func @in_place
// CHECK-COUNT-33: arith.addf {{.*}} : f32
func.func @in_place(%start: !t, %x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c33 = arith.constant 33 : index
  %y = scf.for %i = %c0 to %c33 step %c1 iter_args(%sum = %start) -> !t {
    %next = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
        ins(%x : !t) outs(%sum : !t) {
    ^bb0(%term: f32, %old: f32):
      %new = arith.addf %old, %term : f32
      linalg.yield %new : f32
    } -> !t
    scf.yield %next : !t
  }
  return %y : !t
}

// Each layer reads the stream too, so this is no reduction.
// CHECK-LABEL: func.func @residual
// CHECK-COUNT-33: arith.addf {{.*}} : tensor<4xbf16>
func.func @residual(%start: !t, %x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c33 = arith.constant 33 : index
  %y = scf.for %i = %c0 to %c33 step %c1 iter_args(%stream = %start) -> !t {
    %layer = arith.mulf %stream, %x : !t
    %next = arith.addf %stream, %layer : !t
    scf.yield %next : !t
  }
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %loops {factor = 33} : !op
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 4.0e-3, inputs = [256.0, 1.0]} : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to bf16 : (!op) -> !op
    }
    transform.yield
  }
}
