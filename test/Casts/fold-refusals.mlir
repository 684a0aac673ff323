// DEFINE: %{run} = %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/scripts.mlir
// RUN: %{run} --transform-interpreter=entry-point=fold --remarks-filter=scalpel --verify-diagnostics > %t.after
// RUN: %opt %s > %t.before
// RUN: diff %t.before %t.after
// RUN: %{run} --transform-interpreter=entry-point=fold_at | diff %t.before -

func.func @sizes(%m: memref<8xf32>, %p: index, %q: index) {
  %c = memref.cast %m : memref<8xf32> to memref<?xf32>
  %minus2 = arith.constant -2 : index
  %three = arith.constant 3 : index
  %poison = ub.poison : index
  // expected-remark @below {{size 0 of the output shape is negative (-2)}}
  %0 = memref.expand_shape %c [[0, 1]] output_shape [%minus2, 4] : memref<?xf32> into memref<?x4xf32>
  // expected-remark @below {{dimension 0 of the source has size 8, but is split into sizes whose product is 12}}
  %1 = memref.expand_shape %c [[0, 1]] output_shape [%three, 4] : memref<?xf32> into memref<?x4xf32>
  // expected-remark @below {{dimension 0 of the source has size 8, which is not a multiple of 3}}
  %2 = memref.expand_shape %c [[0, 1]] output_shape [%p, 3] : memref<?xf32> into memref<?x3xf32>
  // expected-remark @below {{has size 8, but is split into sizes whose product is 0}}
  %3 = memref.expand_shape %c [[0, 1]] output_shape [%p, 0] : memref<?xf32> into memref<?x0xf32>
  // expected-remark @below {{has size 8, which does not settle the 2 run-time sizes that it is split into}}
  %4 = memref.expand_shape %c [[0, 1]] output_shape [%poison, %q] : memref<?xf32> into memref<?x?xf32>
  // expected-remark @below {{a size, stride or offset would not fit in 64 bits}}
  %5 = memref.expand_shape %c [[0, 1]] output_shape [%three, 4611686018427387904] : memref<?xf32> into memref<?x4611686018427387904xf32>
  return
}

func.func @gaps(%m: memref<3x4xf32, strided<[7, 1]>>, %dense: i1) {
  %c = memref.cast %m : memref<3x4xf32, strided<[7, 1]>> to memref<?x?xf32, strided<[?, 1]>>
  scf.if %dense {
    // expected-remark @below {{dimensions 0 to 1 of the source are not contiguous}}
    %f = memref.collapse_shape %c [[0, 1]] : memref<?x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[?]>>
  }
  return
}

func.func @bounds(%m: memref<6xf32>, %long: i1) {
  %c = memref.cast %m : memref<6xf32> to memref<?xf32>
  %minus1 = arith.constant -1 : index
  scf.if %long {
    // expected-remark @below {{the subview would be out of bounds: slice along dimension 0 runs out-of-bounds: 8 >= 6}}
    %0 = memref.subview %c[4] [5] [1] : memref<?xf32> to memref<5xf32, strided<[1], offset: 4>>
    // expected-remark @below {{the subview would be out of bounds}}
    %1 = memref.subview %c[6] [0] [1] : memref<?xf32> to memref<0xf32, strided<[1], offset: 6>>
    // expected-remark @below {{an offset or size of the subview is negative (-1)}}
    %2 = memref.subview %c[%minus1] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  }
  return
}

func.func @unit_dimensions(%m: memref<2x4x3xf32, strided<[?, ?, ?]>>) {
  %c = memref.cast %m : memref<2x4x3xf32, strided<[?, ?, ?]>> to memref<?x?x?xf32, strided<[?, ?, ?]>>
  // expected-remark @below {{MLIR could not tell from the new type which unit dimensions the subview drops}}
  %s = memref.subview %c[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<?x?x?xf32, strided<[?, ?, ?]>> to memref<1x4xf32, strided<[?, ?]>>
  return
}

func.func @casts(%m: memref<?x3xf32>, %padded: memref<2x3xf32, strided<[8, 1]>>,
                 %tiled: memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>) {
  %any = memref.cast %tiled : memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>> to memref<*xf32>
  %flat = memref.cast %any : memref<*xf32> to memref<?xf32>
  // expected-remark @below {{is not strided}}
  %3 = memref.collapse_shape %flat [[0]] : memref<?xf32> into memref<?xf32>
  %a = memref.cast %m : memref<?x3xf32> to memref<2x?xf32>
  // expected-remark @below {{the cast from memref<?x3xf32> to memref<2x?xf32> asserts something that its source's type does not say}}
  %0 = memref.collapse_shape %a [[0, 1]] : memref<2x?xf32> into memref<?xf32>
  %b = memref.cast %padded : memref<2x3xf32, strided<[8, 1]>> to memref<?x?xf32>
  // expected-remark @below {{asserts something}}
  %1 = memref.collapse_shape %b [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %u = memref.cast %m : memref<?x3xf32> to memref<*xf32>
  %c = memref.cast %u : memref<*xf32> to memref<?xf32>
  // expected-remark @below {{casting memref<?x3xf32> to memref<?xf32> through an unranked memref is undefined; transform.repair_rank_casts replaces it with a view}}
  %2 = memref.expand_shape %c [[0, 1]] output_shape [2, 3] : memref<?xf32> into memref<?x3xf32>
  return
}

module @graph_region {
  %a = memref.cast %b : memref<?xf32> to memref<?xf32>
  %b = memref.cast %a : memref<?xf32> to memref<?xf32>
  // expected-remark @below {{the source is defined in terms of itself}}
  %0 = memref.collapse_shape %a [[0]] : memref<?xf32> into memref<?xf32>
  %c = memref.cast %1 : memref<?xf32> to memref<?xf32>
  // expected-remark @below {{the source is defined in terms of itself}}
  %1 = memref.collapse_shape %c [[0]] : memref<?xf32> into memref<?xf32>
}
