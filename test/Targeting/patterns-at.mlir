// RUN: %interpret %s --split-input-file --verify-diagnostics | FileCheck %s
// Again with freed memory overwritten, so that a use of it crashes.
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   %interpret %s --split-input-file --verify-diagnostics | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @only_the_target
  // CHECK-NEXT: %[[FOUR:.*]] = arith.constant 4
  // CHECK-NEXT: tensor.empty(%[[FOUR]])
  // CHECK-NEXT: tensor.empty() {target} : tensor<8xf32>
  // CHECK-NEXT: tensor.cast
  // CHECK-NEXT: scf.if
  // CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0
  // CHECK-NEXT: arith.addi %[[FOUR]], %[[ZERO]]
  func.func @only_the_target(%b: i1) -> (tensor<?xf32>, tensor<?xf32>) {
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %0 = tensor.empty(%c4) : tensor<?xf32>
    // expected-remark @below {{changed}}
    // expected-remark @below {{still held}}
    %1 = tensor.empty(%c8) {target} : tensor<?xf32>
    scf.if %b {
      %c0 = arith.constant 0 : index
      %dead = arith.addi %c4, %c0 : index
    }
    return %0, %1 : tensor<?xf32>, tensor<?xf32>
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %changed = transform.apply_patterns_at %target {
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    %empty, %cast = transform.split_handle %changed : (!op) -> (!op, !op)
    transform.debug.emit_remark_at %empty, "changed" : !op
    transform.debug.emit_remark_at %target, "still held" : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @replaced_by_an_argument
  // CHECK-NEXT: return %arg0
  func.func @replaced_by_an_argument(%x: f32) -> f32 {
    %0 = scf.execute_region -> f32 {
      scf.yield %x : f32
    } {target}
    return %0 : f32
  }

  // CHECK-LABEL: @unused_target_keeps_its_replacement
  // CHECK-NEXT: tensor.empty() {target} : tensor<8xf32>
  func.func @unused_target_keeps_its_replacement() {
    %c8 = arith.constant 8 : index
    %0 = tensor.empty(%c8) {target} : tensor<?xf32>
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    %changed = transform.apply_patterns_at %targets {
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    %left = transform.num_associations %targets : (!op) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %left : !transform.param<i64>
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // Each rewrite peels one dimension and creates the next root.
  // CHECK-LABEL: @created_ops_are_roots
  // CHECK-NOT: vector.broadcast {{.*}}2x1xf32>
  // CHECK: vector.broadcast %arg0 : vector<1xf32> to vector<3x1xf32>
  func.func @created_ops_are_roots(%v: vector<1xf32>) -> (vector<2x2x1xf32>, vector<3x1xf32>) {
    %0 = vector.broadcast %v {target} : vector<1xf32> to vector<2x2x1xf32>
    %1 = vector.broadcast %v : vector<1xf32> to vector<3x1xf32>
    return %0, %1 : vector<2x2x1xf32>, vector<3x1xf32>
  }

  // This pattern set takes the data layout from the transform state.
  // CHECK-LABEL: @pattern_set_with_state
  // CHECK-NEXT: memref.alloc()
  // CHECK-NEXT: memref.alloca()
  func.func @pattern_set_with_state(%x: f32) {
    %a = memref.alloc() : memref<f32>
    %b = memref.alloc() {target} : memref<f32>
    memref.store %x, %b[] : memref<f32>
    memref.dealloc %a : memref<f32>
    memref.dealloc %b : memref<f32>
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    %changed = transform.apply_patterns_at %targets {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.memref.alloc_to_alloca size_limit(64)
    } : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @nested_spares_the_script
  // CHECK-NEXT: tensor.empty() : tensor<8xf32>
  func.func @nested_spares_the_script() -> tensor<?xf32> {
    %c8 = arith.constant 8 : index
    %0 = tensor.empty(%c8) : tensor<?xf32>
    return %0 : tensor<?xf32>
  }

  // Canonicalization would rewrite these ops.
  // CHECK: transform.named_sequence @unused
  // CHECK: tensor.empty(%c8)
  transform.named_sequence @unused() {
    %c8 = arith.constant 8 : index
    %0 = tensor.empty(%c8) : tensor<?xf32>
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %changed = transform.apply_patterns_at %root {
      transform.apply_patterns.canonicalization
    } {nested} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // The folder would join the casts into one that does not verify.
  // CHECK-LABEL: @no_folder_runs
  // CHECK-COUNT-2: memref<*xf32>
  func.func @no_folder_runs(%m: memref<1x3xf32>) -> f32 {
    %u = memref.cast %m : memref<1x3xf32> to memref<*xf32>
    %r = memref.cast %u : memref<*xf32> to memref<3xf32>
    %v = affine.load %r[1] : memref<3xf32>
    return %v : f32
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %changed = transform.apply_patterns_at %root {
      transform.apply_patterns.canonicalization
    } {nested} : (!op) -> !op
    transform.yield
  }
}

// -----

// A handle follows its op behind the reshape that restores its type.
// CHECK-LABEL: @behind_a_reshape
// CHECK: linalg.generic {{.*}} outs({{.*}} : tensor<4xf32>) attrs = {{.*}}held
#each = affine_map<(i, j) -> (i, j)>
func.func @behind_a_reshape(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %y = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel", "parallel"]}
      outs(%x : tensor<1x4xf32>) {
  ^bb0(%old: f32):
    %new = arith.negf %old : f32
    linalg.yield %new : f32
  } -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.apply_patterns_at %generic {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : (!op) -> !op
    transform.annotate %generic "held" : !op
    transform.yield
  }
}

// -----

// The pattern builds a loop, and frees its body without notice.
// CHECK-LABEL: @one_trip
// CHECK: scf.forall (%{{.*}}) in (2)
func.func @one_trip(%m: memref<1x2xf32>, %x: f32) {
  scf.forall (%i, %j) in (1, 2) {
    memref.store %x, %m[%i, %j] : memref<1x2xf32>
  }
  return
}

// Once the loop is cut off, its sum feeds itself.
// CHECK-LABEL: @cut_off
// CHECK-NOT: cf.cond_br %false
func.func @cut_off(%a: i32, %b: i32) -> i32 {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %false, ^head(%b : i32), ^exit(%a : i32)
^head(%x: i32):
  %goesOn = arith.cmpi slt, %x, %a : i32
  cf.cond_br %goesOn, ^body, ^exit(%x : i32)
^body:
  %next = arith.addi %x, %one : i32
  cf.br ^head(%next : i32)
^exit(%y: i32):
  return %y : i32
}

// The entry comes to bypass the header, but the loop still runs.
// CHECK-LABEL: @rotated
// CHECK: ^[[BODY:bb[0-9]]](%{{.*}}: index): // 3 preds
// CHECK-NEXT: affine.apply
// CHECK-NEXT: cf.cond_br %arg1, ^[[BODY]]
func.func @rotated(%a: index, %goesOn: i1) -> index {
  cf.br ^head(%a : index)
^latch(%y: index):
  cf.cond_br %goesOn, ^head(%y : index), ^exit
^head(%x: index):
  cf.br ^body(%x : index)
^body(%z: index):
  %next = affine.apply affine_map<(i) -> (i + 1)>(%z)
  cf.br ^latch(%next : index)
^exit:
  return %a : index
}

// A single pattern would go round this one for ever.
// CHECK-LABEL: @cut_off_counter
// CHECK: ^bb1(%[[X:.*]]: index):
// CHECK: affine.apply #{{.*}}[%[[X]]]
func.func @cut_off_counter(%a: index, %goesOn: i1) -> index {
  %false = arith.constant false
  cf.cond_br %false, ^head(%a : index), ^exit(%a : index)
^head(%x: index):
  cf.cond_br %goesOn, ^body, ^exit(%x : index)
^body:
  %next = affine.apply affine_map<(i) -> (i + 1)>(%x)
  cf.br ^head(%next : index)
^exit(%y: index):
  return %y : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.apply_patterns_at %root {
      transform.apply_patterns.canonicalization
    } {nested} : (!op) -> !op
    transform.yield
  }
}

// -----

// The outer of the new loops gets the attribute and the place in the handle.
// CHECK-LABEL: @merged_loops
// CHECK: scf.parallel (%{{.*}}, %{{.*}}) =
// CHECK-NEXT: arith.mulf
// CHECK: } {inner}
// CHECK: } {held, outer}
func.func @merged_loops(%m: memref<?x?xf32>, %x: f32, %from: index, %to: index, %step: index) {
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    scf.parallel (%j) = (%from) to (%to) step (%step) {
      %dead = arith.mulf %x, %x : f32
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
      scf.parallel (%k) = (%from) to (%to) step (%step) {
        memref.store %x, %m[%i, %k] : memref<?x?xf32>
      } {inner}
    }
  } {outer}
  return
}

// A mapping of one dimension would be false of the merged loop.
// CHECK-LABEL: @mapped_loops
// CHECK: scf.parallel (%{{.*}}, %{{.*}}) =
// CHECK: } {held, outer}
func.func @mapped_loops(%m: memref<?x?xf32>, %x: f32, %from: index, %to: index, %step: index) {
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    scf.parallel (%j) = (%from) to (%to) step (%step) {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  } {outer, mapping = [#gpu.loop_dim_map<processor = block_x, map = (d) -> (d), bound = (d) -> (d)>]}
  return
}

// Nothing takes the place of a loop of one turn.
// CHECK-LABEL: @one_turn
// CHECK-NOT: outer
// CHECK: } {inner}
// CHECK-NOT: outer
// CHECK: return
func.func @one_turn(%m: memref<?x?xf32>, %x: f32, %to: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    scf.parallel (%j) = (%c0) to (%to) step (%c1) {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    } {inner}
    memref.store %x, %m[%i, %i] : memref<?x?xf32>
  } {outer}
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match attributes {outer} in %root : (!op) -> !op
    transform.apply_patterns_at %loop {
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    transform.annotate %loop "held" : !op
    transform.yield
  }
}
