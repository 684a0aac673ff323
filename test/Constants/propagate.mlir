// DEFINE: %{run} = %opt --allow-unregistered-dialect --split-input-file \
// DEFINE:   --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir --transform-interpreter
// RUN: %{run} %s --remarks-filter=scalpel > %t 2> %t.why
// RUN: FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=WHY < %t.why
// A second application changes nothing.
// RUN: %{run} %t | diff - %t

// A constant that is only handed on leaves nothing behind. Dead ops and other
// unused arguments stay.
// CHECK-LABEL: func.func private @inner(%arg0: f32 {npu.input}) -> f32
// CHECK-NEXT: %[[K:.*]] = arith.constant {npu.tag} 2.0
// CHECK-NEXT: arith.mulf %arg0, %[[K]]
// WHY-DAG: argument 0 of @inner is 2.000000e+00 : f32
// WHY-DAG: removed 1 of the 2 arguments of @inner
func.func private @inner(%k: f32 {npu.scale}, %x: f32 {npu.input}) -> f32 {
  %0 = arith.mulf %x, %k : f32
  return %0 : f32
}
// CHECK-LABEL: func.func private @outer(%arg0: f32, %arg1: f32) -> f32
// CHECK-NEXT: call @inner(%arg0) {arg_attrs = [{npu.second}], npu.core = 1 : i64}
func.func private @outer(%x: f32, %unused: f32, %k: f32) -> f32 {
  %0 = call @inner(%k, %x) {arg_attrs = [{npu.first}, {npu.second}], npu.core = 1} : (f32, f32) -> f32
  return %0 : f32
}
// CHECK-LABEL: func.func @entry
// CHECK-NEXT: arith.constant 9 : i32
// CHECK-NEXT: call @outer(%arg0, %arg0)
func.func @entry(%x: f32) -> f32 {
  %dead = arith.constant 9 : i32
  %k = arith.constant {npu.tag} 2.0 : f32
  %0 = call @outer(%x, %x, %k) : (f32, f32, f32) -> f32
  return %0 : f32
}

// -----

// CHECK-LABEL: func.func private @shapes(%arg0: tensor<?xf32>, %arg1: memref<2xi8>, %arg2: tensor<2xui8>)
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<5.000000e-01> : tensor<4xf32>
// CHECK-NEXT: %[[ANY:.*]] = tensor.cast %[[C]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: "npu.use"(%[[ANY]], %arg0, %arg1)
// WHY-DAG: argument 1 of @shapes stays: its shape is not static
// WHY-DAG: argument 2 of @shapes stays: it is a buffer, which stays shared
// WHY-DAG: argument 3 of @shapes stays: no constant op is known for tensor<2xui8>
func.func private @shapes(%a: tensor<?xf32>, %b: tensor<?xf32>, %c: memref<2xi8>, %d: tensor<2xui8>) {
  "npu.use"(%a, %b, %c) : (tensor<?xf32>, tensor<?xf32>, memref<2xi8>) -> ()
  return
}
memref.global constant @buffer : memref<2xi8> = dense<[1, 2]>
ml_program.global private @unsigned(dense<1> : tensor<2xui8>) : tensor<2xui8>
// CHECK-LABEL: func.func @entry
// CHECK-NOT: linalg.fill
// CHECK: call @shapes
func.func @entry(%n: index) {
  %half = arith.constant 0.5 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %fill = linalg.fill ins(%half : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %a = tensor.cast %fill : tensor<4xf32> to tensor<?xf32>
  %b = tensor.splat %half[%n] : tensor<?xf32>
  %c = memref.get_global @buffer : memref<2xi8>
  %d = ml_program.global_load_const @unsigned : tensor<2xui8>
  call @shapes(%a, %b, %c, %d) : (tensor<?xf32>, tensor<?xf32>, memref<2xi8>, tensor<2xui8>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func private @guarded(%arg0: index)
// WHY-DAG: argument 0 of @guarded stays: 'scf.parallel' would not verify with 0 : index
func.func private @guarded(%step: index) {
  %zero = arith.constant 0 : index
  %positive = arith.cmpi sgt, %step, %zero : index
  scf.if %positive {
    scf.parallel (%i) = (%zero) to (%zero) step (%step) {
    }
  }
  return
}
func.func @entry() {
  %zero = arith.constant 0 : index
  call @guarded(%zero) : (index) -> ()
  return
}

// -----

// The other operands of that user still get their constants.
// CHECK-LABEL: func.func private @bounds(%arg0: index)
// CHECK-NEXT: %[[LOWER:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[UPPER:.*]] = arith.constant 1 : index
// CHECK-NEXT: scf.parallel (%{{.*}}) = (%[[LOWER]]) to (%[[UPPER]]) step (%arg0)
func.func private @bounds(%lower: index, %step: index, %upper: index) {
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
  }
  return
}
func.func @entry() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  call @bounds(%2, %0, %1) : (index, index, index) -> ()
  return
}

// -----

// CHECK-LABEL: llvm.func @add(%arg0: i32) -> i32
// CHECK-NEXT: %[[K:.*]] = llvm.mlir.constant(4 : i32)
// CHECK-NEXT: llvm.add %[[K]], %arg0
llvm.func @add(%k: i32, %x: i32) -> i32 attributes {sym_visibility = "private"} {
  %0 = llvm.add %k, %x : i32
  llvm.return %0 : i32
}
// CHECK-LABEL: llvm.func @only() -> i32
llvm.func @only(%k: i32) -> i32 attributes {sym_visibility = "private"} {
  llvm.return %k : i32
}
// CHECK-LABEL: llvm.func @void(%arg0: i32)
// WHY-DAG: @void keeps its signature: its dialect cannot take arguments out of its type
llvm.func @void(%k: i32) attributes {sym_visibility = "private"} {
  llvm.return
}
// CHECK-LABEL: llvm.func @variadic(%arg0: i32, ...)
// WHY-DAG: @variadic keeps its signature: its arguments and its calls' operands do not pair up
llvm.func @variadic(%k: i32, ...) attributes {sym_visibility = "private"} {
  llvm.return
}
llvm.func @entry(%x: i32) {
  %k = llvm.mlir.constant(4 : i32) : i32
  // CHECK: llvm.call @add(%arg0)
  llvm.call @add(%k, %x) : (i32, i32) -> i32
  // CHECK-NEXT: llvm.call @only()
  llvm.call @only(%k) : (i32) -> i32
  llvm.call @void(%k) : (i32) -> ()
  llvm.call @variadic(%k) vararg(!llvm.func<void (i32, ...)>) : (i32) -> ()
  llvm.return
}

// -----

// A slice of equal elements goes wherever a splat would, in one application.
// CHECK-LABEL: func.func private @past_the_end() -> i32
// CHECK-NEXT: arith.constant 7 : i32
func.func private @past_the_end(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
// CHECK-LABEL: func.func private @repeated() -> tensor<2000xi32>
// CHECK-NEXT: arith.constant dense<7> : tensor<2000xi32>
func.func private @repeated(%x: tensor<2000xi32>) -> tensor<2000xi32> {
  %y = arith.addi %x, %x : tensor<2000xi32>
  return %y : tensor<2000xi32>
}
func.func private @read(%t: tensor<2xi32>, %i: index, %isInside: i1) {
  scf.if %isInside {
    %element = tensor.extract %t[%i] : tensor<2xi32>
    func.call @past_the_end(%element) : (i32) -> i32
  }
  %long = tensor.extract_slice %t[0] [2000] [0] : tensor<2xi32> to tensor<2000xi32>
  call @repeated(%long) : (tensor<2000xi32>) -> tensor<2000xi32>
  return
}
func.func @uniform_slice(%isInside: i1) {
  %data = arith.constant dense<[7, 7, 1, 2]> : tensor<4xi32>
  %sevens = tensor.extract_slice %data[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %i = arith.constant 5 : index
  call @read(%sevens, %i, %isInside) : (tensor<2xi32>, index, i1) -> ()
  return
}
