// Returns f32 scores, and the index of each row's best score as an i64.
func.func @classify(%x: tensor<2x4xf32>) -> (tensor<2x3xf32>, tensor<2xi64>) {
  %zero = arith.constant 0.0 : f32
  %weights = arith.constant dense<[[0.1, -0.7, 0.3], [0.9, 0.2, -0.4],
                                   [-0.5, 0.6, 0.8], [0.3, -0.1, 0.2]]> : tensor<4x3xf32>
  %empty = tensor.empty() : tensor<2x3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %scores = linalg.matmul ins(%x, %weights : tensor<2x4xf32>, tensor<4x3xf32>)
                          outs(%zeros : tensor<2x3xf32>) -> tensor<2x3xf32>
  %labels = tosa.argmax %scores {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi64>
  return %scores, %labels : tensor<2x3xf32>, tensor<2xi64>
}
