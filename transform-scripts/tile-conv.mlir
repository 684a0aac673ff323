// Tiles 2-D convolutions down to 1-D ones, and merges the slices.
//
// An NHWC or NCHW convolution is cut into tiles of 4 x 8 outputs, and those into
// single rows of output and filter. A target is a convolution, or any op that
// holds some. Handles to the convolutions become invalid.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile_conv(%targets: !op {transform.readonly}) {
    %found:2 = transform.foreach %targets : !op -> !op, !op {
    ^bb0(%target: !op):
      %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]}
        in %target : (!op) -> !op
      %1 = transform.structured.match ops{["linalg.conv_2d_nchw_fchw"]}
        in %target : (!op) -> !op
      transform.yield %0, %1 : !op, !op
    }
    %nhwc = transform.merge_handles deduplicate %found#0 : !op
    %nchw = transform.merge_handles deduplicate %found#1 : !op

    %nhwc_tile, %nhwc_loops:2 = transform.structured.tile_using_for %nhwc
      tile_sizes [0, 4, 8] : (!op) -> (!op, !op, !op)
    %nhwc_row, %nhwc_row_loops:2 = transform.structured.tile_using_for %nhwc_tile
      tile_sizes [0, 1, 0, 0, 1] : (!op) -> (!op, !op, !op)
    %nchw_tile, %nchw_loops:2 = transform.structured.tile_using_for %nchw
      tile_sizes [0, 0, 4, 8] : (!op) -> (!op, !op, !op)
    %nchw_row, %nchw_row_loops:2 = transform.structured.tile_using_for %nchw_tile
      tile_sizes [0, 0, 1, 0, 0, 1] : (!op) -> (!op, !op, !op)

    %rows = transform.merge_handles %nhwc_row, %nchw_row : !op
    transform.structured.decompose %rows : (!op) -> !op
    %loops = transform.merge_handles %nhwc_loops#0, %nchw_loops#0 : !op
    transform.merge_consecutive_slices %loops : (!op) -> !op
    transform.yield
  }
}
