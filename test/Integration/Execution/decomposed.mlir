// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/check.mlir \
// RUN:   --transform-interpreter --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s

// Upstream lowers none of these, or none right. Each function asserts what it
// should compute.

ml_program.global private @table(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>) : tensor<2x3xi32>

func.func private @expect(%got: tensor<?xi32>, %wanted: tensor<?xi32>) {
  linalg.map ins(%got, %wanted : tensor<?xi32>, tensor<?xi32>) outs(%got : tensor<?xi32>)
      (%x: i32, %y: i32, %out: i32) {
    %same = arith.cmpi eq, %x, %y : i32
    cf.assert %same, "wrong element"
    linalg.yield %x : i32
  }
  return
}

// CHECK: @columns is the same
func.func @columns() -> tensor<?xi32> {
  %table = ml_program.global_load_const @table : tensor<2x3xi32>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi8>
  %0 = tensor.gather %table[%at] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xi8>) -> tensor<2x2x1xi32>
  %1 = tensor.collapse_shape %0 [[0, 1, 2]] : tensor<2x2x1xi32> into tensor<4xi32>
  %2 = arith.constant dense<[3, 6, 1, 4]> : tensor<4xi32>
  %got = tensor.cast %1 : tensor<4xi32> to tensor<?xi32>
  %wanted = tensor.cast %2 : tensor<4xi32> to tensor<?xi32>
  call @expect(%got, %wanted) : (tensor<?xi32>, tensor<?xi32>) -> ()
  return %got : tensor<?xi32>
}

// CHECK: @elements is the same
func.func @elements() -> tensor<?xi32> {
  %table = ml_program.global_load @table : tensor<2x3xi32>
  %0 = arith.constant dense<[[1, 2], [0, 1], [1, 0]]> : tensor<3x2xindex>
  %at = tensor.cast %0 : tensor<3x2xindex> to tensor<?x2xindex>
  %got = tensor.gather %table[%at] gather_dims([0, 1]) : (tensor<2x3xi32>, tensor<?x2xindex>) -> tensor<?xi32>
  %1 = arith.constant dense<[6, 2, 4]> : tensor<3xi32>
  %wanted = tensor.cast %1 : tensor<3xi32> to tensor<?xi32>
  call @expect(%got, %wanted) : (tensor<?xi32>, tensor<?xi32>) -> ()
  return %got : tensor<?xi32>
}

// CHECK: @masked_writes is the same
func.func @masked_writes() -> tensor<?xi32> {
  %at = arith.constant 0 : index
  %ones = arith.constant dense<1> : tensor<4xi32>
  %fives = arith.constant dense<5> : vector<4xi32>
  %sevens = arith.constant dense<7> : vector<4xi32>
  %two = vector.constant_mask [2] : vector<4xi1>
  %one = vector.constant_mask [1] : vector<4xi1>
  %0 = vector.mask %two {
    vector.transfer_write %fives, %ones[%at] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  } : vector<4xi1> -> tensor<4xi32>
  %1 = vector.transfer_write %sevens, %0[%at], %one {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %2 = arith.constant dense<[7, 5, 1, 1]> : tensor<4xi32>
  %got = tensor.cast %1 : tensor<4xi32> to tensor<?xi32>
  %wanted = tensor.cast %2 : tensor<4xi32> to tensor<?xi32>
  call @expect(%got, %wanted) : (tensor<?xi32>, tensor<?xi32>) -> ()
  %kept = tensor.cast %0 : tensor<4xi32> to tensor<?xi32>
  return %kept : tensor<?xi32>
}

// CHECK: @running_sums is the same
func.func @running_sums() -> tensor<?xi32> {
  %at = arith.constant 0 : index
  %terms = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %start = arith.constant dense<10> : vector<i32>
  %sums, %last = vector.scan <add>, %terms, %start {inclusive = false, reduction_dim = 0 : i64}
      : vector<4xi32>, vector<i32>
  %empty = tensor.empty() : tensor<4xi32>
  %0 = vector.transfer_write %sums, %empty[%at] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %1 = arith.constant dense<[10, 11, 13, 16]> : tensor<4xi32>
  %got = tensor.cast %0 : tensor<4xi32> to tensor<?xi32>
  %wanted = tensor.cast %1 : tensor<4xi32> to tensor<?xi32>
  call @expect(%got, %wanted) : (tensor<?xi32>, tensor<?xi32>) -> ()
  return %got : tensor<?xi32>
}
