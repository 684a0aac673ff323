// RUN: cat %s | %execute | FileCheck %s
// RUN: %merge-slices %s | %execute | FileCheck %s

// The nest bufferizes without an allocation or a copy, as it did before.
// RUN: %merge-slices %s | mlir-opt --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --cse --canonicalize | FileCheck %s --check-prefix=BUFFERS
// BUFFERS-LABEL: func @update_nest
// BUFFERS-NOT: {{memref.alloc|memref.copy}}
// BUFFERS: return

func.func private @printMemrefF32(tensor<*xf32>)

func.func @update_nest(%d: tensor<8xf32>, %i: index, %j: index) -> tensor<8xf32> {
  %one = arith.constant 1.0 : f32
  %0 = tensor.extract_slice %d[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %1 = tensor.extract_slice %0[%j] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %2 = linalg.generic {indexing_maps = [affine_map<(a) -> (a)>], iterator_types = ["parallel"]} outs(%1 : tensor<2xf32>) {
  ^bb0(%o: f32):
    %s = arith.subf %one, %o : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  %3 = tensor.insert_slice %2 into %0[%j] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %3 into %d[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @unit_dims(%t: tensor<1x3x3xf32>) -> tensor<1x2xf32> {
  %0 = tensor.extract_slice %t[0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<1x3x3xf32> to tensor<1x3xf32>
  %1 = tensor.extract_slice %0[0, 1] [1, 2] [1, 1] : tensor<1x3xf32> to tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}

func.func @main() {
  %d = arith.constant dense<[-1.0, -2.0, -3.0, -4.0, -5.0, -6.0, -7.0, -8.0]> : tensor<8xf32>
  %i = arith.constant 2 : index
  %j = arith.constant 1 : index
  %r = call @update_nest(%d, %i, %j) : (tensor<8xf32>, index, index) -> tensor<8xf32>
  %u = tensor.cast %r : tensor<8xf32> to tensor<*xf32>
  // CHECK: [-1, -2, -3, 5, 6, -6, -7, -8]
  call @printMemrefF32(%u) : (tensor<*xf32>) -> ()

  %t = arith.constant dense<[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]]> : tensor<1x3x3xf32>
  %s = call @unit_dims(%t) : (tensor<1x3x3xf32>) -> tensor<1x2xf32>
  %v = tensor.cast %s : tensor<1x2xf32> to tensor<*xf32>
  // CHECK: {{\[}}[4, 7]]
  call @printMemrefF32(%v) : (tensor<*xf32>) -> ()
  return
}
