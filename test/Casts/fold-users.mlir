// DEFINE: %{run} = %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/scripts.mlir
// RUN: %{run} --transform-interpreter=entry-point=fold | FileCheck %s
// RUN: %{run} --transform-interpreter=entry-point=fold_at | FileCheck %s

func.func private @use(memref<?xf32>)

// CHECK-LABEL: @accesses_take_the_new_type
// CHECK-NOT: memref.cast
// CHECK: return
func.func @accesses_take_the_new_type(%m: memref<2x3xf32>, %other: memref<6xf32>, %i: index) {
  %c = memref.cast %m : memref<2x3xf32> to memref<?x?xf32>
  %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %size = memref.dim %f, %i : memref<?xf32>
  %v = affine.load %f[0] : memref<?xf32>
  affine.store %v, %f[1] : memref<?xf32>
  memref.store %v, %f[%i] : memref<?xf32>
  %w = vector.load %f[%i] : memref<?xf32>, vector<2xf32>
  vector.transfer_write %w, %f[%i] : vector<2xf32>, memref<?xf32>
  memref.copy %f, %other : memref<?xf32> to memref<6xf32>
  linalg.fill ins(%v : f32) outs(%f : memref<?xf32>)
  linalg.copy ins(%other : memref<6xf32>) outs(%f : memref<?xf32>)
  memref.dealloc %f : memref<?xf32>
  return
}

// CHECK-LABEL: @other_users_share_one_cast
// CHECK-NEXT: %[[VIEW:.*]] = memref.collapse_shape %arg0
// CHECK-NEXT: %[[BACK:.*]] = memref.cast %[[VIEW]]
// CHECK-NEXT: call @use(%[[BACK]])
// CHECK-NEXT: memref.store %[[BACK]], %arg1[]
// CHECK-NEXT: memref.load %[[VIEW]]
func.func @other_users_share_one_cast(%m: memref<2x3xf32>, %slot: memref<memref<?xf32>>, %i: index) -> f32 {
  %c = memref.cast %m : memref<2x3xf32> to memref<?x?xf32>
  %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  call @use(%f) : (memref<?xf32>) -> ()
  memref.store %f, %slot[] : memref<memref<?xf32>>
  %v = memref.load %f[%i] : memref<?xf32>
  return %v : f32
}

// These would not verify with the true size.
// CHECK-LABEL: @guarded_users_of_another_size
// CHECK: %[[BACK:.*]] = memref.cast {{.*}} : memref<6xf32> to memref<?xf32>
// CHECK: memref.copy %[[BACK]]
// CHECK: linalg.copy ins(%[[BACK]]
// CHECK: memref.cast %[[BACK]]
// CHECK: memref.subview %[[BACK]]
func.func @guarded_users_of_another_size(%m: memref<2x3xf32>, %other: memref<8xf32>, %never: i1) {
  %c = memref.cast %m : memref<2x3xf32> to memref<?x?xf32>
  %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  scf.if %never {
    memref.copy %f, %other : memref<?xf32> to memref<8xf32>
    linalg.copy ins(%f : memref<?xf32>) outs(%other : memref<8xf32>)
    %eight = memref.cast %f : memref<?xf32> to memref<8xf32>
    %s = memref.subview %f[0] [8] [1] : memref<?xf32> to memref<8xf32, strided<[1]>>
  }
  return
}

// CHECK-LABEL: @nothing_else_changes
// CHECK-NEXT: %[[DEAD:.*]] = arith.constant 7
// CHECK-NEXT: arith.addi %[[DEAD]], %[[DEAD]]
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %arg0
// CHECK-NEXT: memref.collapse_shape %arg0 {{.*}} {note = "kept"}
// CHECK-NEXT: return %[[CAST]]
func.func @nothing_else_changes(%m: memref<2x3xf32>) -> memref<?x?xf32> {
  %dead = arith.constant 7 : index
  %sum = arith.addi %dead, %dead : index
  %c = memref.cast %m : memref<2x3xf32> to memref<?x?xf32>
  %f = memref.collapse_shape %c [[0, 1]] {note = "kept"} : memref<?x?xf32> into memref<?xf32>
  return %c : memref<?x?xf32>
}
