// Never a target. Every op, and any folding driver, would change something here.
module @bystander {
  func.func private @callee(%k: tensor<2xf32>) -> tensor<2xf32> {
    return %k : tensor<2xf32>
  }
  func.func private @caller(%t: tensor<8xf32>, %m: memref<1x12xf32>, %n: index) -> (tensor<2xf32>, memref<?x4xf32>, memref<12xf32>) {
    %dead = arith.muli %n, %n : index
    %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %k = arith.constant dense<1.0> : tensor<2xf32>
    %y = call @callee(%k) : (tensor<2xf32>) -> tensor<2xf32>
    %u = memref.cast %m : memref<1x12xf32> to memref<*xf32>
    %r = memref.cast %u : memref<*xf32> to memref<12xf32>
    %c = memref.cast %r : memref<12xf32> to memref<?xf32>
    %e = memref.expand_shape %c [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
    return %b, %e, %r : tensor<2xf32>, memref<?x4xf32>, memref<12xf32>
  }
}
