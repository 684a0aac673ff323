// A 3x3 convolution as upstream's transforms leave it after tiling it twice and
// decomposing it to 1-D (the script is models/tilings/conv-for.mlir). The image
// and the filter are each sliced three times on the way to the innermost loop,
// and the output row is updated through a nest. Merging turns 12 slices into 6:
//
//   ./dev run examples/tiled-conv.mlir --script=merge-slices
func.func @conv(%image: tensor<1x10x10x3xf32>, %filter: tensor<3x3x3x4xf32>, %init: tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %result = scf.for %y = %c0 to %c8 step %c2 iter_args(%out_y = %init) -> (tensor<1x8x8x4xf32>) {
    %band = scf.for %x = %c0 to %c8 step %c4 iter_args(%out = %out_y) -> (tensor<1x8x8x4xf32>) {
      %image_tile = tensor.extract_slice %image[0, %y, %x, 0] [1, 4, 6, 3] [1, 1, 1, 1] : tensor<1x10x10x3xf32> to tensor<1x4x6x3xf32>
      %filter_tile = tensor.extract_slice %filter[0, 0, 0, 0] [3, 3, 3, 4] [1, 1, 1, 1] : tensor<3x3x3x4xf32> to tensor<3x3x3x4xf32>
      %out_tile = tensor.extract_slice %out[0, %y, %x, 0] [1, 2, 4, 4] [1, 1, 1, 1] : tensor<1x8x8x4xf32> to tensor<1x2x4x4xf32>
      %rows = scf.for %row = %c0 to %c2 step %c1 iter_args(%tile_row = %out_tile) -> (tensor<1x2x4x4xf32>) {
        %taps = scf.for %tap = %c0 to %c3 step %c1 iter_args(%tile = %tile_row) -> (tensor<1x2x4x4xf32>) {
          %line = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%row, %tap)
          %image_row = tensor.extract_slice %image_tile[0, %line, 0, 0] [1, 1, 6, 3] [1, 1, 1, 1] : tensor<1x4x6x3xf32> to tensor<1x1x6x3xf32>
          %filter_row = tensor.extract_slice %filter_tile[%tap, 0, 0, 0] [1, 3, 3, 4] [1, 1, 1, 1] : tensor<3x3x3x4xf32> to tensor<1x3x3x4xf32>
          %out_row = tensor.extract_slice %tile[0, %row, 0, 0] [1, 1, 4, 4] [1, 1, 1, 1] : tensor<1x2x4x4xf32> to tensor<1x1x4x4xf32>
          %image_1d = tensor.extract_slice %image_row[0, 0, 0, 0] [1, 1, 6, 3] [1, 1, 1, 1] : tensor<1x1x6x3xf32> to tensor<1x6x3xf32>
          %filter_1d = tensor.extract_slice %filter_row[0, 0, 0, 0] [1, 3, 3, 4] [1, 1, 1, 1] : tensor<1x3x3x4xf32> to tensor<3x3x4xf32>
          %out_1d = tensor.extract_slice %out_row[0, 0, 0, 0] [1, 1, 4, 4] [1, 1, 1, 1] : tensor<1x1x4x4xf32> to tensor<1x4x4xf32>
          %sum = linalg.conv_1d_nwc_wcf {dilations = dense<1> : vector<1xi64>, strides = dense<1> : vector<1xi64>} ins(%image_1d, %filter_1d : tensor<1x6x3xf32>, tensor<3x3x4xf32>) outs(%out_1d : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
          %new_row = tensor.insert_slice %sum into %out_row[0, 0, 0, 0] [1, 1, 4, 4] [1, 1, 1, 1] : tensor<1x4x4xf32> into tensor<1x1x4x4xf32>
          %new_tile = tensor.insert_slice %new_row into %tile[0, %row, 0, 0] [1, 1, 4, 4] [1, 1, 1, 1] : tensor<1x1x4x4xf32> into tensor<1x2x4x4xf32>
          scf.yield %new_tile : tensor<1x2x4x4xf32>
        }
        scf.yield %taps : tensor<1x2x4x4xf32>
      }
      %new_out = tensor.insert_slice %rows into %out[0, %y, %x, 0] [1, 2, 4, 4] [1, 1, 1, 1] : tensor<1x2x4x4xf32> into tensor<1x8x8x4xf32>
      scf.yield %new_out : tensor<1x8x8x4xf32>
    }
    scf.yield %band : tensor<1x8x8x4xf32>
  }
  return %result : tensor<1x8x8x4xf32>
}
