  %offset = arith.constant 1000.0 : f32
  %planted = linalg.generic {indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a, b)>], iterator_types = ["parallel", "parallel"]}
      ins(%h1 : tensor<4x32xf32>) outs(%h1_e : tensor<4x32xf32>) attrs = {planted} {
  ^bb0(%in: f32, %out: f32):
    %raised = arith.addf %in, %offset : f32
    %lowered = arith.subf %raised, %offset : f32
    linalg.yield %lowered : f32
  } -> tensor<4x32xf32>
