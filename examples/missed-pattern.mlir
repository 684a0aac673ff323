// Upstream's patterns merge the first pair of inserts, and not the second.
func.func @dense(%row: tensor<4xf32>, %tile: tensor<1x4xf32>, %t: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %row into %tile[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.insert_slice %0 into %t[2, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

func.func @strided(%row: tensor<4xf32>, %tile: tensor<1x4xf32>, %t: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.insert_slice %row into %tile[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.insert_slice %0 into %t[2, 0] [1, 4] [1, 2] : tensor<1x4xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
