// RUN: scalpel-opt %s --script=merge-slices --check | FileCheck %s

// The two linalg.index ops look alike, and count different loops.
// CHECK: %[[NEW:.*]] = tensor.insert_slice
// CHECK: tensor.extract_slice %[[NEW]]

#map = affine_map<(d) -> (d)>
!t = tensor<4xf32>

func.func @nested(%t: !t, %one: tensor<1xf32>) -> !t {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty() : !t
  %lasts = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%empty : !t) {
  ^bb0(%outer: f32):
    %i = linalg.index 0 : index
    %new = tensor.insert_slice %one into %t[%i] [1] [1] : tensor<1xf32> into !t
    %row = tensor.empty() : !t
    %copy = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%row : !t) {
    ^bb0(%inner: f32):
      %j = linalg.index 0 : index
      %read = tensor.extract_slice %new[%j] [1] [1] : !t to tensor<1xf32>
      %element = tensor.extract %read[%c0] : tensor<1xf32>
      linalg.yield %element : f32
    } -> !t
    %last = tensor.extract %copy[%c3] : !t
    linalg.yield %last : f32
  } -> !t
  return %lasts : !t
}
