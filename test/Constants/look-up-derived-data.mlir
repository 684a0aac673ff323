// RUN: %opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   --transform-preload-library=transform-library-paths=%S/Inputs/probe.mlir --transform-interpreter > %t
// Looking up changes nothing.
// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | diff - %t

func.func @views(%n: index) {
  %c = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : tensor<12xi16>
  %one = arith.constant 1 : index
  %any = tensor.cast %c : tensor<12xi16> to tensor<?xi16>
  %grid = tensor.expand_shape %any [[0, 1]] output_shape [%n, 4] : tensor<?xi16> into tensor<?x4xi16>
  %window = tensor.extract_slice %grid[%one, 1] [2, 2] [1, 2] : tensor<?x4xi16> to tensor<2x2xi16>
  // expected-remark-re @below {{dense<{{\[\[}}5, 7], [9, 11]]> : tensor<2x2xi16>}}
  "test.probe"(%window) : (tensor<2x2xi16>) -> ()
  %column = tensor.extract_slice %grid[2, 3] [3, 1] [-1, 1] : tensor<?x4xi16> to tensor<3xi16>
  // expected-remark @below {{dense<[11, 7, 3]> : tensor<3xi16>}}
  "test.probe"(%column) : (tensor<3xi16>) -> ()
  %flat = tensor.collapse_shape %window [[0, 1]] : tensor<2x2xi16> into tensor<4xi16>
  %real = arith.sitofp %flat : tensor<4xi16> to tensor<4xf32>
  %element = tensor.extract %real[%one] : tensor<4xf32>
  // expected-remark @below {{7.000000e+00 : f32}}
  "test.probe"(%element) : (f32) -> ()
  %none = tensor.extract_slice %c[3] [0] [1] : tensor<12xi16> to tensor<0xi16>
  // expected-remark @below {{dense<> : tensor<0xi16>}}
  "test.probe"(%none) : (tensor<0xi16>) -> ()

  %runs = arith.constant dense<[4, 4, 4, 9]> : tensor<4xi16>
  %run = tensor.extract_slice %runs[0] [3] [1] : tensor<4xi16> to tensor<3xi16>
  %anywhere = tensor.extract %run[%n] : tensor<3xi16>
  // expected-remark @below {{4 : i16}}
  "test.probe"(%anywhere) : (i16) -> ()
  %somewhere = tensor.extract_slice %run[%n] [2] [1] : tensor<3xi16> to tensor<2xi16>
  // expected-remark @below {{dense<4> : tensor<2xi16>}}
  "test.probe"(%somewhere) : (tensor<2xi16>) -> ()

  %bits = arith.constant dense<[true, false, false, true, true, false, true, false, false, true]> : tensor<10xi1>
  %odd = tensor.extract_slice %bits[5] [3] [2] : tensor<10xi1> to tensor<3xi1>
  // expected-remark @below {{dense<[false, false, true]> : tensor<3xi1>}}
  "test.probe"(%odd) : (tensor<3xi1>) -> ()
  return
}

func.func @splats(%n: index, %x: tensor<?xf32>) {
  %wide = arith.constant 1.0e-5 : f64
  %eps = arith.truncf %wide : f64 to f32
  %filled = linalg.fill ins(%eps : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %part = tensor.extract_slice %filled[%n] [2] [1] : tensor<?xf32> to tensor<2xf32>
  // expected-remark @below {{dense<9.99999974E-6> : tensor<2xf32>}}
  "test.probe"(%part) : (tensor<2xf32>) -> ()
  %huge = tensor.splat %wide : tensor<4611686018427387904xf64>
  // expected-remark @below {{dense<1.000000e-05> : tensor<4611686018427387904xf64>}}
  "test.probe"(%huge) : (tensor<4611686018427387904xf64>) -> ()
  %pair = arith.constant dense<[0.1, 1.0e10]> : tensor<2xf32>
  %half = arith.truncf %pair : tensor<2xf32> to tensor<2xf16>
  // expected-remark @below {{dense<[9.997550e-02, 0x7C00]> : tensor<2xf16>}}
  "test.probe"(%half) : (tensor<2xf16>) -> ()
  return
}

// -----

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
ml_program.global private @scale(dense<2.0> : tensor<f32>) : tensor<f32>
func.func @globals() {
  %table = memref.get_global @table : memref<2x2xi32>
  %row = memref.subview %table[1, 0] [1, 2] [1, 1] : memref<2x2xi32> to memref<2xi32, strided<[1], offset: 2>>
  %tensor = bufferization.to_tensor %row : memref<2xi32, strided<[1], offset: 2>> to tensor<2xi32>
  // expected-remark @below {{dense<[3, 4]> : tensor<2xi32>}}
  "test.probe"(%tensor) : (tensor<2xi32>) -> ()
  %scale = ml_program.global_load_const @scale : tensor<f32>
  // expected-remark @below {{dense<2.000000e+00> : tensor<f32>}}
  "test.probe"(%scale) : (tensor<f32>) -> ()
  return
}

// -----

// Equal data agrees, however it is stored.
func.func @resources(%c: i1) {
  %blob = arith.constant dense_resource<counting> : tensor<4xi16>
  %grid = tensor.expand_shape %blob [[0, 1]] output_shape [2, 2] : tensor<4xi16> into tensor<2x2xi16>
  // expected-remark @below {{dense_resource<counting> : tensor<2x2xi16>}}
  "test.probe"(%grid) : (tensor<2x2xi16>) -> ()
  %inline = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi16>
  %either = arith.select %c, %blob, %inline : tensor<4xi16>
  %tail = tensor.extract_slice %either[2] [2] [1] : tensor<4xi16> to tensor<2xi16>
  // expected-remark @below {{dense<[3, 4]> : tensor<2xi16>}}
  "test.probe"(%tail) : (tensor<2xi16>) -> ()
  %nines = arith.constant dense_resource<nines> : tensor<2xi8>
  %splat = arith.constant dense<9> : tensor<2xi8>
  %same = arith.select %c, %nines, %splat : tensor<2xi8>
  %wide = arith.extui %same : tensor<2xi8> to tensor<2xi32>
  // expected-remark @below {{dense<9> : tensor<2xi32>}}
  "test.probe"(%wide) : (tensor<2xi32>) -> ()
  return
}
{-# dialect_resources: {builtin: {counting: "0x020000000100020003000400", nines: "0x010000000909"}} #-}

// -----

func.func @bitcasts() {
  %c = arith.constant dense<[1.0, -0.0]> : tensor<2xf32>
  %bits = tensor.bitcast %c : tensor<2xf32> to tensor<2xui32>
  // expected-remark @below {{dense<[1065353216, 2147483648]> : tensor<2xui32>}}
  "test.probe"(%bits) : (tensor<2xui32>) -> ()
  %splat = arith.constant dense<15360> : tensor<2xi16>
  %real = tensor.bitcast %splat : tensor<2xi16> to tensor<2xf16>
  // expected-remark @below {{dense<1.000000e+00> : tensor<2xf16>}}
  "test.probe"(%real) : (tensor<2xf16>) -> ()
  return
}

// -----

func.func @attribute_of_another_type(%condition: i1) {
  %wide = llvm.mlir.constant(257 : index) : i8
  %exact = llvm.mlir.constant(1 : i8) : i8
  %either = llvm.select %condition, %wide, %exact : i1, i8
  // expected-remark @below {{1 : i8}}
  "test.probe"(%either) : (i8) -> ()
  return
}
