// RUN: not %opt %s --allow-unregistered-dialect --split-input-file \
// RUN:   --transform-preload-library=transform-library-paths=%S/Inputs/probe.mlir --transform-interpreter 2>&1 \
// RUN:   | grep -E ': (error|note|remark): ' | FileCheck %s --implicit-check-not=remark:

// CHECK: error: the value has no single constant
func.func private @norm(%eps: tensor<4xf32>) {
  "test.probe"(%eps) : (tensor<4xf32>) -> ()
  return
}
func.func @two_epsilons() {
  %e1 = arith.constant dense<1.0e-3> : tensor<4xf32>
  %e2 = arith.constant dense<0.25> : tensor<4xf32>
  // CHECK-NEXT: :[[#@LINE+1]]:{{.*}} note: this call passes dense<1.000000e-03> : tensor<4xf32>
  call @norm(%e1) : (tensor<4xf32>) -> ()
  // CHECK-NEXT: :[[#@LINE+1]]:{{.*}} note: this call passes dense<2.500000e-01> : tensor<4xf32>
  call @norm(%e2) : (tensor<4xf32>) -> ()
  return
}

// -----

// CHECK: note: this 'scf.yield' passes 11 : i32
// CHECK: note: this 'scf.yield' passes 29 : i32
func.func private @fallback() -> i32 {
  %0 = arith.constant 29 : i32
  return %0 : i32
}
func.func @f(%c: i1) {
  %v = scf.if %c -> i32 {
    %0 = arith.constant 11 : i32
    scf.yield %0 : i32
  } else {
    %0 = func.call @fallback() : () -> i32
    scf.yield %0 : i32
  }
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: this 'arith.select' passes 0.000000e+00 : f32
// CHECK: note: this 'arith.select' passes -0.000000e+00 : f32
func.func @f(%c: i1) {
  %0 = arith.constant 0.0 : f32
  %1 = arith.constant -0.0 : f32
  %v = arith.select %c, %0, %1 : f32
  "test.probe"(%v) : (f32) -> ()
  return
}

// -----

// CHECK: note: this 'scf.for' passes 2 : i32
// CHECK: note: this 'scf.yield' passes 1 : i32, among other values
func.func @f(%n: index) {
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %v, %w = scf.for %i = %n to %n step %n iter_args(%a = %1, %b = %2) -> (i32, i32) {
    scf.yield %b, %a : i32, i32
  }
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: @f is public, so it may have callers that cannot be seen
func.func @f(%v: i32) {
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: @g has its address taken here
func.func private @g(%a: i32) {
  "test.probe"(%a) : (i32) -> ()
  return
}
func.func @f() {
  %v = arith.constant 1 : i32
  call @g(%v) : (i32) -> ()
  "test.launch"() {tasks = [{entry = @g}]} : () -> ()
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: @g is never called
func.func private @g(%a: i32) {
  "test.probe"(%a) : (i32) -> ()
  return
}
func.func @f(%v: i32) {
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: no code that runs gives this a value
func.func private @g() -> i32 {
  %0 = call @g() : () -> i32
  return %0 : i32
}
func.func @f() {
  %v = call @g() : () -> i32
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: the trail ends at a call to @g, which has no body
func.func private @g() -> i32
func.func @f() {
  %v = call @g() : () -> i32
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: the trail ends at an indirect call
func.func @f(%g: () -> i32) {
  %v = func.call_indirect %g() : () -> i32
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: the trail ends at 'test.source', which gives no known constant
func.func @f() {
  %v = "test.source"() {value = 1 : i32} : () -> i32
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: the trail ends at 'test.jump'
func.func @f() {
  %0 = arith.constant 1 : i32
  "test.jump"(%0)[^next] : (i32) -> ()
^next(%v: i32):
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: the trail ends at 'scf.forall'
func.func @f(%x: tensor<1xi8>) {
  %0 = arith.constant dense<0> : tensor<2xi8>
  %v = scf.forall (%i) in (2) shared_outs(%out = %0) -> tensor<2xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
    }
  }
  "test.probe"(%v) : (tensor<2xi8>) -> ()
  return
}

// -----

// CHECK: note: the trail ends at 'scf.parallel'
func.func @f(%n: index) {
  %1 = arith.constant 1 : index
  %v = scf.parallel (%i) = (%1) to (%n) step (%1) init (%1) -> index {
    scf.reduce(%1 : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  "test.probe"(%v) : (index) -> ()
  return
}

// -----

// CHECK: note: the trail ends at #ub.poison, which is not data
func.func @f() {
  %v = ub.poison : i32
  "test.probe"(%v) : (i32) -> ()
  return
}

// -----

// CHECK: note: the resource '__elided__' has no data
func.func @f() {
  %v = arith.constant dense_resource<__elided__> : tensor<2xi8>
  "test.probe"(%v) : (tensor<2xi8>) -> ()
  return
}

// -----

// CHECK: note: the resource 'short' holds 2 bytes, but tensor<2xi32> takes 8
func.func @f() {
  %v = arith.constant dense_resource<short> : tensor<2xi32>
  "test.probe"(%v) : (tensor<2xi32>) -> ()
  return
}
{-# dialect_resources: {builtin: {short: "0x010000000909"}} #-}

// -----

// CHECK: note: the global @g is mutable
memref.global @g : memref<2xi8> = dense<1>
func.func @f() {
  %v = memref.get_global @g : memref<2xi8>
  "test.probe"(%v) : (memref<2xi8>) -> ()
  return
}

// -----

// CHECK: note: the global @g has no initial value
memref.global constant @g : memref<2xi8>
func.func @f() {
  %v = memref.get_global @g : memref<2xi8>
  "test.probe"(%v) : (memref<2xi8>) -> ()
  return
}

// -----

// CHECK: note: the global @g has a layout
memref.global constant @g : memref<2xi8, strided<[2]>> = dense<1>
func.func @f() {
  %v = memref.get_global @g : memref<2xi8, strided<[2]>>
  "test.probe"(%v) : (memref<2xi8, strided<[2]>>) -> ()
  return
}

// -----

// CHECK: note: an offset, size or stride of this slice is not constant
func.func @f(%n: index) {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %v = tensor.extract_slice %0[%n] [1] [1] : tensor<2xi8> to tensor<1xi8>
  "test.probe"(%v) : (tensor<1xi8>) -> ()
  return
}

// -----

// CHECK: note: this slice reaches outside its tensor<2xi8>
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %n = arith.constant 2 : index
  %v = tensor.extract_slice %0[%n] [1] [1] : tensor<2xi8> to tensor<1xi8>
  "test.probe"(%v) : (tensor<1xi8>) -> ()
  return
}

// -----

// CHECK: note: an index of 'tensor.extract' is not constant
func.func @f(%n: index) {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %v = tensor.extract %0[%n] : tensor<2xi8>
  "test.probe"(%v) : (i8) -> ()
  return
}

// -----

// CHECK: note: 'tensor.cast' of a tensor<2xi8> does not determine the shape of a tensor<3xi8>
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %1 = tensor.cast %0 : tensor<2xi8> to tensor<?xi8>
  %v = tensor.cast %1 : tensor<?xi8> to tensor<3xi8>
  "test.probe"(%v) : (tensor<3xi8>) -> ()
  return
}

// -----

// CHECK: note: the elements that 'linalg.broadcast' reads are not all equal
func.func @f(%x: tensor<2x3xi8>) {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %v = linalg.broadcast ins(%0 : tensor<2xi8>) outs(%x : tensor<2x3xi8>) dimensions = [1]
  "test.probe"(%v) : (tensor<2x3xi8>) -> ()
  return
}

// -----

// CHECK: note: 'arith.fptosi' of 1.000000e+10 : f32 cannot be evaluated
func.func @f() {
  %0 = arith.constant 1.0e10 : f32
  %v = arith.fptosi %0 : f32 to i8
  "test.probe"(%v) : (i8) -> ()
  return
}

// -----

// CHECK: note: 'arith.truncf' of 1.000000e+10 : f32 cannot be evaluated
func.func @f() {
  %0 = arith.constant 1.0e10 : f32
  %v = arith.truncf %0 : f32 to f8E4M3FN
  "test.probe"(%v) : (f8E4M3FN) -> ()
  return
}

// -----

// CHECK: note: 'tensor.cast' of sparse<1, 5> : tensor<2xi8> cannot be evaluated
func.func @f() {
  %0 = arith.constant sparse<[[1]], [5]> : tensor<2xi8>
  %v = tensor.cast %0 : tensor<2xi8> to tensor<?xi8>
  "test.probe"(%v) : (tensor<?xi8>) -> ()
  return
}

// -----

// CHECK: error: the value is a tensor<?xi8> filled with 1 : i8, whose shape is not static; read an element with 'index'
func.func @f(%n: index) {
  %0 = arith.constant 1 : i8
  %v = tensor.splat %0[%n] : tensor<?xi8>
  "test.probe"(%v) : (tensor<?xi8>) -> ()
  return
}
