// RUN: %merge-slices %s --inline | %execute | FileCheck %s

// In each function, a fact that does not hold would make the slice read the wrong
// tensor. The first three facts are from regions that do not run.

!t = tensor<16xf32>
!tile = tensor<2xf32>

func.func private @index_of_a_loop(%t: !t, %tile: !tile) -> !tile {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %at = scf.for %i = %c8 to %c4 step %c1 iter_args(%place = %c8) -> index {
    %next = arith.addi %place, %c1 : index
    scf.yield %next : index
  }
  %new = tensor.insert_slice %tile into %t[%at] [2] [1] : !tile into !t
  %read = tensor.extract_slice %new[8] [2] [1] : !t to !tile
  return %read : !tile
}

func.func private @size_of_a_loop(%t: !t, %tile: !tile, %n: index) -> !tile {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %none = tensor.empty(%n) : tensor<?xf32>
  %last = scf.for %i = %c4 to %n step %c1 iter_args(%old = %none) -> tensor<?xf32> {
    %longer = tensor.empty(%i) : tensor<?xf32>
    scf.yield %longer : tensor<?xf32>
  }
  %size = tensor.dim %last, %c0 : tensor<?xf32>
  %at = arith.addi %size, %n : index
  %new = tensor.insert_slice %tile into %t[%at] [2] [1] : !tile into !t
  %read = tensor.extract_slice %new[0] [2] [1] : !t to !tile
  return %read : !tile
}

func.func private @size_in_a_branch(%t: !t, %tile: !tile, %n: index) -> !tile {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %isShort = arith.cmpi slt, %n, %c4 : index
  %rest = scf.if %isShort -> index {
    scf.yield %c0 : index
  } else {
    %length = affine.apply affine_map<()[n] -> (n - 4)>()[%n]
    %tail = tensor.empty(%length) : tensor<?xf32>
    %size = tensor.dim %tail, %c0 : tensor<?xf32>
    scf.yield %size : index
  }
  %at = arith.addi %rest, %n : index
  %new = tensor.insert_slice %tile into %t[%at] [2] [1] : !tile into !t
  %read = tensor.extract_slice %new[0] [2] [1] : !t to !tile
  return %read : !tile
}

func.func private @dropped_poison(%t: !t, %tile: !tile, %n: index) -> !tile {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %isInside = arith.cmpi slt, %n, %c4 : index
  %linear = affine.linearize_index disjoint [%c0, %n] by (1, 4) : index
  %raised = affine.max affine_map<(d) -> (d, 0)>(%linear)
  %chosen = arith.select %isInside, %raised, %c0 : index
  %at = affine.min affine_map<(d, e) -> (d, e + 6)>(%n, %chosen)
  %new = tensor.insert_slice %tile into %t[6] [2] [1] : !tile into !t
  %read = tensor.extract_slice %new[%at] [2] [1] : !t to !tile
  return %read : !tile
}

// It reads at the two low bits of %n, where nothing was inserted.
func.func private @wrapped_product(%t: !t, %tile: !tile, %n: index) -> !tile {
  %shift = arith.constant 4611686018427387904 : index
  %high = arith.muli %n, %shift : index
  %at = arith.floordivsi %high, %shift : index
  %new = tensor.insert_slice %tile into %t[%n] [2] [1] : !tile into !t
  %read = tensor.extract_slice %new[%at] [2] [1] : !t to !tile
  return %read : !tile
}

func.func @print(%tile: !tile) {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %tile[%c0] : !tile
  vector.print %first : f32
  return
}

// CHECK-COUNT-4: {{^7$}}
// CHECK-NEXT: {{^0$}}
func.func @main() {
  %t = arith.constant dense<0.0> : !t
  %tile = arith.constant dense<7.0> : !tile
  %n = arith.constant 0 : index
  %0 = call @index_of_a_loop(%t, %tile) : (!t, !tile) -> !tile
  %1 = call @size_of_a_loop(%t, %tile, %n) : (!t, !tile, index) -> !tile
  %2 = call @size_in_a_branch(%t, %tile, %n) : (!t, !tile, index) -> !tile
  %six = arith.constant 6 : index
  %four = arith.constant 4 : index
  %3 = call @dropped_poison(%t, %tile, %six) : (!t, !tile, index) -> !tile
  %4 = call @wrapped_product(%t, %tile, %four) : (!t, !tile, index) -> !tile
  call @print(%0) : (!tile) -> ()
  call @print(%1) : (!tile) -> ()
  call @print(%2) : (!tile) -> ()
  call @print(%3) : (!tile) -> ()
  call @print(%4) : (!tile) -> ()
  return
}
