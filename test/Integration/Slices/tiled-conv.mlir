// The example, and the same convolution tiled twice and decomposed here, give
// the sums that a plain convolution gives, before and after merging.
// RUN: cat %root/examples/tiled-conv.mlir %s > %t.mlir
// RUN: cat %t.mlir | %execute | FileCheck %s
// RUN: %merge-slices %t.mlir | %execute | FileCheck %s
// RUN: mlir-opt %t.mlir --transform-preload-library=transform-library-paths=%models/tilings/conv-for.mlir \
// RUN:   --transform-interpreter | %merge-slices | %execute | FileCheck %s
// RUN: scalpel-opt %root/examples/tiled-conv.mlir --script=merge-slices | grep -c '_slice %' | FileCheck %s --check-prefix=SLICES
// SLICES: {{^6$}}

func.func @compare(%a: tensor<1x8x8x4xf32>, %b: tensor<1x8x8x4xf32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %count_all = linalg.generic {indexing_maps = [affine_map<(n, h, w, f) -> (n, h, w, f)>, affine_map<(n, h, w, f) -> (n, h, w, f)>, affine_map<(n, h, w, f) -> ()>],
                         iterator_types = ["reduction", "reduction", "reduction", "reduction"]}
      ins(%a, %b : tensor<1x8x8x4xf32>, tensor<1x8x8x4xf32>) outs(%zero : tensor<i32>) {
  ^bb0(%x: f32, %y: f32, %count: i32):
    %same = arith.cmpf oeq, %x, %y : f32
    %one = arith.extui %same : i1 to i32
    %sum = arith.addi %count, %one : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  %equal = tensor.extract %count_all[] : tensor<i32>
  vector.print %equal : i32
  return
}

func.func @main() {
  %image = tensor.generate {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    %i = affine.apply affine_map<(h, w, c) -> (h * 30 + w * 3 + c)>(%h, %w, %c)
    %int = arith.index_cast %i : index to i32
    %v = arith.sitofp %int : i32 to f32
    tensor.yield %v : f32
  } : tensor<1x10x10x3xf32>
  %filter = tensor.generate {
  ^bb0(%h: index, %w: index, %c: index, %f: index):
    %i = affine.apply affine_map<(h, w, c, f) -> (h * 9 + w * 3 + c + f)>(%h, %w, %c, %f)
    %int = arith.index_cast %i : index to i32
    %v = arith.sitofp %int : i32 to f32
    tensor.yield %v : f32
  } : tensor<3x3x3x4xf32>
  %zeros = arith.constant dense<0.0> : tensor<1x8x8x4xf32>
  %tiled = call @conv(%image, %filter, %zeros) : (tensor<1x10x10x3xf32>, tensor<3x3x3x4xf32>, tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %plain = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x10x10x3xf32>, tensor<3x3x3x4xf32>) outs(%zeros : tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>

  // The sum over h, w, c < 3 of (30h + 3w + c) * (9h + 3w + c).
  // CHECK: 16974
  %c0 = arith.constant 0 : index
  %corner = tensor.extract %tiled[%c0, %c0, %c0, %c0] : tensor<1x8x8x4xf32>
  vector.print %corner : f32
  // CHECK-NEXT: 256
  call @compare(%tiled, %plain) : (tensor<1x8x8x4xf32>, tensor<1x8x8x4xf32>) -> ()
  return
}
