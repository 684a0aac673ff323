func.func @first(%t: tensor<16xf32>) -> tensor<2xf32> {
  %0 = tensor.extract_slice %t[1] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %1 = tensor.extract_slice %0[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

func.func @second(%t: tensor<16xf32>) -> tensor<2xf32> {
  %0 = tensor.extract_slice %t[4] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %1 = tensor.extract_slice %0[5] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}
