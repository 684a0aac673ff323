// RUN: %merge-slices %s --inline | %execute | FileCheck %s

// In each function, what holds inside a region would put the insert clear of the
// slice that is read. The region does not run, and the slice is the inserted one.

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

func.func @print(%tile: !tile) {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %tile[%c0] : !tile
  vector.print %first : f32
  return
}

// CHECK-COUNT-3: {{^7$}}
func.func @main() {
  %t = arith.constant dense<0.0> : !t
  %tile = arith.constant dense<7.0> : !tile
  %n = arith.constant 0 : index
  %0 = call @index_of_a_loop(%t, %tile) : (!t, !tile) -> !tile
  %1 = call @size_of_a_loop(%t, %tile, %n) : (!t, !tile, index) -> !tile
  %2 = call @size_in_a_branch(%t, %tile, %n) : (!t, !tile, index) -> !tile
  call @print(%0) : (!tile) -> ()
  call @print(%1) : (!tile) -> ()
  call @print(%2) : (!tile) -> ()
  return
}
