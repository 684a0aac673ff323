// Unusual but valid payloads. The targets are the ops marked `my.pick`, followed
// by those marked `my.again`. A payload marked "runs" is also executed.

// ordinary, runs
func.func private @scale(%x: tensor<2xf32>, %k: tensor<2xf32>) -> tensor<2xf32> attributes {my.pick} {
  %y = arith.mulf %x, %k {my.tag} : tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func @f(%t: tensor<8xf32>, %m: memref<12xf32>) -> (tensor<2xf32>, f32) attributes {my.pick} {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %k = arith.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] {my.tag} : tensor<4xf32> to tensor<2xf32>
  %y = call @scale(%b, %k) {my.tag} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %c = memref.cast %m : memref<12xf32> to memref<?xf32>
  %e = memref.expand_shape %c [[0, 1]] output_shape [%c3, 4] {my.tag} : memref<?xf32> into memref<?x4xf32>
  %v = memref.load %e[%c1, %c1] {my.tag} : memref<?x4xf32>
  %p = memref.subview %m[1] [4] [1] : memref<12xf32> to memref<4xf32, strided<[1], offset: 1>>
  %q = memref.subview %p[1] [2] [1] {my.tag} : memref<4xf32, strided<[1], offset: 1>> to memref<2xf32, strided<[1], offset: 2>>
  memref.store %v, %q[%c1] : memref<2xf32, strided<[1], offset: 2>>
  %big = tensor.empty() : tensor<4xf32>
  %small = tensor.extract_slice %big[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %z = linalg.copy ins(%y : tensor<2xf32>) outs(%small : tensor<2xf32>) -> tensor<2xf32>
  return %z, %v : tensor<2xf32>, f32
}

// -----

// an empty handle, runs
func.func @f(%t: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

// -----

// a repeated target, runs
func.func @f(%t: tensor<8xf32>, %m: memref<12xf32>) -> (tensor<2xf32>, f32) attributes {my.again, my.pick} {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %c = memref.cast %m : memref<12xf32> to memref<?xf32>
  %e = memref.expand_shape %c [[0, 1]] output_shape [%c3, 4] : memref<?xf32> into memref<?x4xf32>
  %v = memref.load %e[%c1, %c1] : memref<?x4xf32>
  return %b, %v : tensor<2xf32>, f32
}

// -----

// nested targets
module @outer attributes {my.pick} {
  func.func @f(%t: tensor<8xf32>, %m: memref<1x6xf32>) -> (tensor<2xf32>, memref<6xf32>) attributes {my.pick} {
    %a = tensor.extract_slice %t[1] [4] [1] {my.pick} : tensor<8xf32> to tensor<4xf32>
    %b = tensor.extract_slice %a[1] [2] [1] {my.again, my.pick} : tensor<4xf32> to tensor<2xf32>
    %u = memref.cast %m {my.pick} : memref<1x6xf32> to memref<*xf32>
    %r = memref.cast %u {my.pick} : memref<*xf32> to memref<6xf32>
    return %b, %r : tensor<2xf32>, memref<6xf32>
  }
}

// -----

// targets of the wrong kind, runs
func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  %c = arith.constant {my.pick} dense<1.0> : tensor<8xf32>
  %s = arith.addf %t, %c : tensor<8xf32>
  return {my.pick} %s : tensor<8xf32>
}

// -----

// declarations
func.func private @external(tensor<4xf32>) -> tensor<4xf32> attributes {my.pick}
func.func private @unused(tensor<4xf32>) attributes {my.pick}
func.func @f() -> tensor<4xf32> attributes {my.pick} {
  %c = arith.constant dense<1.0> : tensor<4xf32>
  %r = call @external(%c) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// unreachable blocks
func.func private @id(%x: tensor<?xf32>) -> tensor<?xf32> attributes {my.pick} {
  return %x : tensor<?xf32>
}
func.func @f(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> attributes {my.pick} {
  return %t : tensor<4xf32>
^a(%carried: tensor<?xf32>):
  %a = tensor.extract_slice %b[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = call @id(%r) : (tensor<?xf32>) -> tensor<?xf32>
  %u = memref.cast %m : memref<?xf32> to memref<*xf32>
  %s = arith.addf %s, %carried : tensor<?xf32>
  cf.br ^b
^b:
  %b = tensor.extract_slice %a[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %m = memref.cast %u : memref<*xf32> to memref<?xf32>
  %e = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  "user.keep"(%e) : (memref<?x4xf32>) -> ()
  cf.br ^a(%b : tensor<?xf32>)
}

// -----

// graph regions
func.func @f(%t: tensor<8xf32>, %m: memref<12xf32>, %n: index) attributes {my.pick} {
  "user.graph"() ({
    "user.keep"(%b, %e, %x, %p) : (tensor<2xf32>, memref<?x4xf32>, tensor<?xf32>, memref<?xf32>) -> ()
    %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %a = tensor.extract_slice %s[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %s = arith.addf %s, %t : tensor<8xf32>
    %e = memref.expand_shape %c [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
    %c = memref.cast %m : memref<12xf32> to memref<?xf32>
    %x = tensor.extract_slice %x[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    %p = memref.cast %q : memref<*xf32> to memref<?xf32>
    %q = memref.cast %p : memref<?xf32> to memref<*xf32>
  }) : () -> ()
  return
}

// -----

// nested modules
module @inner {
  func.func private @g(%x: tensor<2xf32>, %k: tensor<2xf32>) -> tensor<2xf32> attributes {my.pick} {
    %y = arith.addf %x, %k : tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func @f(%t: tensor<8xf32>) -> tensor<2xf32> attributes {my.pick} {
    %k = arith.constant dense<1.0> : tensor<2xf32>
    %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %b = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %y = call @g(%b, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  module {
    func.func private @g(%x: tensor<2xf32>) -> tensor<2xf32> {
      return %x : tensor<2xf32>
    }
  }
}
"user.refer"() {to = @inner::@f} : () -> ()

// -----

// rank 0, runs
func.func @f(%t: tensor<f32>, %m: memref<f32>) -> (tensor<f32>, f32) attributes {my.pick} {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %t[] [] [] : tensor<f32> to tensor<f32>
  %b = tensor.extract_slice %a[] [] [] : tensor<f32> to tensor<f32>
  %s = arith.addf %b, %b : tensor<f32>
  %c = memref.cast %m : memref<f32> to memref<f32, strided<[], offset: ?>>
  %e = memref.expand_shape %c [] output_shape [1, 1] : memref<f32, strided<[], offset: ?>> into memref<1x1xf32, strided<[1, 1], offset: ?>>
  %v = memref.load %e[%c0, %c0] : memref<1x1xf32, strided<[1, 1], offset: ?>>
  return %s, %v : tensor<f32>, f32
}

// -----

// size 0
func.func private @g(%x: tensor<0xf32>) -> tensor<0xf32> attributes {my.pick} {
  return %x : tensor<0xf32>
}
func.func @f(%t: tensor<8xf32>, %m: memref<0x4xf32>, %n: index) -> (tensor<0xf32>, memref<?x?x4xf32>, memref<0xf32>) attributes {my.pick} {
  %k = arith.constant dense<> : tensor<0xf32>
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %a[1] [0] [1] : tensor<4xf32> to tensor<0xf32>
  %y = call @g(%k) : (tensor<0xf32>) -> tensor<0xf32>
  %s = arith.addf %b, %y : tensor<0xf32>
  %c = memref.cast %m : memref<0x4xf32> to memref<?x4xf32>
  %c0 = arith.constant 0 : index
  %e = memref.expand_shape %c [[0, 1], [2]] output_shape [%c0, %n, 4] : memref<?x4xf32> into memref<?x?x4xf32>
  %u = memref.cast %m : memref<0x4xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<0xf32>
  return %s, %e, %r : tensor<0xf32>, memref<?x?x4xf32>, memref<0xf32>
}

// -----

// sizes near the limit of int64
!huge = tensor<9223372036854775807xf32>
func.func private @g(%x: !huge) -> !huge attributes {my.pick} {
  return %x : !huge
}
func.func @f(%t: !huge, %m: memref<9223372036854775807xf32>, %w: memref<4611686018427387904x4xf32>, %n: index) -> (tensor<?xf32>, memref<?x?xf32>, memref<?xf32>, !huge) attributes {my.pick} {
  %big = arith.constant 9223372036854775807 : index
  %k = arith.constant dense<1.0> : !huge
  %y = call @g(%k) : (!huge) -> !huge
  %a = tensor.extract_slice %t[9223372036854775806] [%n] [1] : !huge to tensor<?xf32>
  %b = tensor.extract_slice %a[%big] [%n] [%big] : tensor<?xf32> to tensor<?xf32>
  %c = memref.cast %m : memref<9223372036854775807xf32> to memref<?xf32>
  %e = memref.expand_shape %c [[0, 1]] output_shape [%big, %big] : memref<?xf32> into memref<?x?xf32>
  %u = memref.cast %w : memref<4611686018427387904x4xf32> to memref<*xf32>
  %r = memref.cast %u : memref<*xf32> to memref<?xf32>
  return %b, %e, %r, %y : tensor<?xf32>, memref<?x?xf32>, memref<?xf32>, !huge
}

// -----

// unranked tensors
func.func private @g(%x: tensor<*xf32>) -> tensor<*xf32> attributes {my.pick} {
  %y = arith.addf %x, %x : tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func @f(%t: tensor<8xf32>) -> (tensor<1x1xf32>, tensor<*xf32>) attributes {my.pick} {
  %k = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %any = tensor.cast %k : tensor<2xf32> to tensor<*xf32>
  %y = call @g(%any) : (tensor<*xf32>) -> tensor<*xf32>
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %u = tensor.cast %a : tensor<4xf32> to tensor<*xf32>
  %r = tensor.cast %u : tensor<*xf32> to tensor<2x2xf32>
  %b = tensor.extract_slice %r[1, 1] [1, 1] [1, 1] : tensor<2x2xf32> to tensor<1x1xf32>
  return %b, %y : tensor<1x1xf32>, tensor<*xf32>
}

// -----

// sparse tensors
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#half = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, 1)>, j : #sparse_tensor<slice(1, 4, 1)>) -> (i : dense, j : compressed)}>
#part = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 2, 1)>, j : #sparse_tensor<slice(1, 2, 1)>) -> (i : dense, j : compressed)}>
func.func private @g(%x: tensor<2x2xf32>) -> tensor<2x2xf32, #csr> attributes {my.pick} {
  %s = sparse_tensor.convert %x : tensor<2x2xf32> to tensor<2x2xf32, #csr>
  return %s : tensor<2x2xf32, #csr>
}
func.func @f(%t: tensor<8x8xf32, #csr>) -> (tensor<2x2xf32, #part>, memref<?xf32>) attributes {my.pick} {
  %k = arith.constant sparse<[[0, 1]], [3.0]> : tensor<2x2xf32>
  %s = call @g(%k) : (tensor<2x2xf32>) -> tensor<2x2xf32, #csr>
  %values = sparse_tensor.values %s : tensor<2x2xf32, #csr> to memref<?xf32>
  %a = tensor.extract_slice %t[1, 1] [4, 4] [1, 1] : tensor<8x8xf32, #csr> to tensor<4x4xf32, #half>
  %b = tensor.extract_slice %a[1, 1] [2, 2] [1, 1] : tensor<4x4xf32, #half> to tensor<2x2xf32, #part>
  return %b, %values : tensor<2x2xf32, #part>, memref<?xf32>
}

// -----

// unregistered ops with regions
func.func private @g(%x: tensor<2xf32>, %k: tensor<2xf32>) -> tensor<2xf32> attributes {my.pick} {
  %y = "user.map"(%x) ({
  ^bb0(%arg: tensor<2xf32>):
    %s = arith.addf %arg, %k : tensor<2xf32>
    "user.jump"(%s)[^bb1] : (tensor<2xf32>) -> ()
  ^bb1(%next: tensor<2xf32>):
    "user.yield"(%next) : (tensor<2xf32>) -> ()
  }, {}) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func @f(%t: tensor<8xf32>, %m: memref<12xf32>, %n: index) -> tensor<2xf32> attributes {my.pick} {
  %k = arith.constant dense<1.0> : tensor<2xf32>
  %a = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %c = memref.cast %m : memref<12xf32> to memref<?xf32>
  %r = "user.scope"() ({
    %b = tensor.extract_slice %a[1] [2] [1] {my.tag} : tensor<4xf32> to tensor<2xf32>
    %e = memref.expand_shape %c [[0, 1]] output_shape [%n, 4] {my.tag} : memref<?xf32> into memref<?x4xf32>
    "user.yield"(%b, %e) : (tensor<2xf32>, memref<?x4xf32>) -> ()
  }) : () -> tensor<2xf32>
  %y = call @g(%r, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
