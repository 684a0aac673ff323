// RUN: %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/check.mlir \
// RUN:   --transform-interpreter --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s

// The default pipeline lowers each of these.

// CHECK: @tosa is the same
func.func @tosa(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %y = tosa.matmul %x, %x, %zero, %zero : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %z = tosa.erf %y : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %w = tosa.concat %z, %y {axis = 1 : i32} : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  %v = tensor.extract_slice %w[0, 1, 0] [1, 2, 2] [1, 1, 1] : tensor<1x4x2xf32> to tensor<1x2x2xf32>
  return %v : tensor<1x2x2xf32>
}

// CHECK: @softmax_and_pack is the same
func.func @softmax_and_pack(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %s = linalg.softmax dimension(1) ins(%x : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) -> tensor<2x4xf32>
  %t = tensor.empty() : tensor<2x2x2xf32>
  %p = linalg.pack %s inner_dims_pos = [1] inner_tiles = [2] into %t : tensor<2x4xf32> -> tensor<2x2x2xf32>
  %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<2x2x2xf32> -> tensor<2x4xf32>
  return %u : tensor<2x4xf32>
}

// CHECK: @affine is the same
func.func @affine(%m: memref<8xi32, strided<[?], offset: ?>>) {
  %c3 = arith.constant 3 : i32
  affine.parallel (%i) = (0) to (4) {
    %x = affine.load %m[%i * 2] : memref<8xi32, strided<[?], offset: ?>>
    %y = arith.ceildivsi %x, %c3 : i32
    %z = math.ipowi %y, %c3 : i32
    affine.store %z, %m[%i * 2] : memref<8xi32, strided<[?], offset: ?>>
  }
  return
}

// CHECK: @vectors is the same
func.func @vectors(%x: vector<2x3xf32>, %acc: vector<2xf32>) -> (vector<2xf32>, vector<3x2xf32>) {
  %sum = vector.multi_reduction <add>, %x, %acc [1] : vector<2x3xf32> to vector<2xf32>
  %t = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %e = math.erf %t : vector<3x2xf32>
  return %sum, %e : vector<2xf32>, vector<3x2xf32>
}

// CHECK: @halves is the same
func.func @halves(%a: tensor<4xf16>, %b: tensor<4xbf16>, %c: f64) -> (tensor<4xf16>, tensor<4xbf16>, bf16) {
  %x = math.exp %a : tensor<4xf16>
  %y = math.erf %b : tensor<4xbf16>
  %z = arith.mulf %y, %b : tensor<4xbf16>
  %w = arith.truncf %c : f64 to bf16
  return %x, %z, %w : tensor<4xf16>, tensor<4xbf16>, bf16
}

// CHECK: @odd_shapes is the same
func.func @odd_shapes(%a: tensor<0x3xf32>, %b: tensor<i1>, %c: tensor<3xi4>) -> (tensor<0x3xf32>, tensor<i1>, tensor<*xi4>) {
  %u = tensor.cast %c : tensor<3xi4> to tensor<*xi4>
  return %a, %b, %u : tensor<0x3xf32>, tensor<i1>, tensor<*xi4>
}

// It shares its name with the library function that its op becomes.
// CHECK: @erf is the same
func.func @erf(%x: f64) -> f64 {
  %y = math.erf %x : f64
  return %y : f64
}

// CHECK: @frees_argument is the same
func.func @frees_argument(%m: memref<f32>) -> f32 {
  %x = memref.load %m[] : memref<f32>
  memref.dealloc %m : memref<f32>
  return %x : f32
}

// Random integers stay in range as indices and divisors.
// CHECK: @embedding is the same
func.func @embedding(%ids: tensor<500xi64>, %table: tensor<3x5xi32>, %by: tensor<500xi32>) -> tensor<500xi32> {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %e = tensor.empty() : tensor<500xi32>
  %r = linalg.map ins(%ids, %by : tensor<500xi64>, tensor<500xi32>) outs(%e : tensor<500xi32>)
    (%id: i64, %divisor: i32, %out: i32) {
      %i = arith.index_cast %id : i64 to index
      %inside = arith.cmpi ult, %i, %c5 : index
      cf.assert %inside, "out of range"
      %x = tensor.extract %table[%c1, %i] : tensor<3x5xi32>
      %y = arith.divsi %x, %divisor : i32
      linalg.yield %y : i32
    }
  return %r : tensor<500xi32>
}

// A slot on the stack for each turn would overflow it.
// CHECK: @many_transfers is the same
func.func @many_transfers(%from: memref<8x8xf32>, %to: memref<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  affine.for %turn = 0 to 100000 {
    %tile = vector.transfer_read %from[%c0, %c0], %zero : memref<8x8xf32>, vector<8x8xf32>
    vector.transfer_write %tile, %to[%c0, %c0] : vector<8x8xf32>, memref<8x8xf32>
  }
  return
}

// CHECK: @transfers_in_a_body is the same
func.func @transfers_in_a_body(%from: memref<8x8xf32>) -> tensor<100000xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %y = tensor.generate {
  ^bb0(%i: index):
    %tile = vector.transfer_read %from[%c0, %c0], %zero : memref<8x8xf32>, vector<8x8xf32>
    %one = vector.extract %tile[1, 2] : f32 from vector<8x8xf32>
    %sum = vector.multi_reduction <add>, %tile, %one [0, 1] : vector<8x8xf32> to f32
    tensor.yield %sum : f32
  } : tensor<100000xf32>
  return %y : tensor<100000xf32>
}

// Bufferization leaves this at a boundary that it does not change.
// CHECK: @unrestricted is the same
func.func @unrestricted(%m: memref<4xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %y = arith.negf %t : tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK: @complex is the same
func.func @complex(%x: f32) -> f32 {
  %z = complex.create %x, %x : complex<f32>
  %power = complex.exp %z : complex<f32>
  %y = complex.re %power : complex<f32>
  return %y : f32
}
