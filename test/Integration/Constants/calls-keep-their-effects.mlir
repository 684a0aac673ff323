// RUN: %opt %s \
// RUN:   --transform-preload-library=transform-library-paths=%root/test/Constants/Inputs/propagate.mlir \
// RUN:   --transform-interpreter=entry-point=specialize > %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: cat %t | %execute | FileCheck %s

func.func private @mark(%log: memref<1xi32>) {
  %zero = arith.constant 0 : index
  %mark = arith.constant 77 : i32
  memref.store %mark, %log[%zero] : memref<1xi32>
  return
}
func.func private @relay(%dims: tensor<2xi32>, %log: memref<1xi32>) -> tensor<2xi32> {
  call @mark(%log) : (memref<1xi32>) -> ()
  return %dims : tensor<2xi32>
}
// IR-LABEL: func.func @entry
// IR: %[[DIMS:.*]] = arith.constant dense<[3, 4]>
// IR-NEXT: call @relay(%arg0)
// IR: return %[[DIMS]]
func.func @entry(%log: memref<1xi32>) -> (tensor<2xi32>, i32) {
  %zero = arith.constant 0 : index
  %dims = arith.constant dense<[3, 4]> : tensor<2xi32>
  %0 = call @relay(%dims, %log) : (tensor<2xi32>, memref<1xi32>) -> tensor<2xi32>
  %seen = memref.load %log[%zero] : memref<1xi32>
  return %0, %seen : tensor<2xi32>, i32
}

func.func private @printMemrefI32(tensor<*xi32>)
func.func @main() {
  %log = memref.alloca() : memref<1xi32>
  %dims, %seen = call @entry(%log) : (memref<1xi32>) -> (tensor<2xi32>, i32)
  %any = tensor.cast %dims : tensor<2xi32> to tensor<*xi32>
  // CHECK: [3, 4]
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  // CHECK: 77
  vector.print %seen : i32
  return
}
