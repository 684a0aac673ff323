// RUN: %opt %s --allow-unregistered-dialect \
// RUN:   --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// RUN:   --transform-interpreter --remarks-filter=scalpel 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

!pairs = tensor<2xvector<2xi64>>

// CHECK-LABEL: func.func private @stays
// CHECK-NEXT: "test.use"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5)
// WHY-DAG: argument 0 of @stays stays: its shape is not static
// WHY-DAG: argument 1 of @stays stays: no constant op is known for ui8
// WHY-DAG: argument 2 of @stays is not constant: 'linalg.fill' changes the element type
// WHY-DAG: argument 3 of @stays is not constant: 'tensor.extract_slice' would copy more than 1024 elements
// WHY-DAG: argument 4 of @stays is not constant: the linker may replace @weak; closed_world rules that out
// WHY-DAG: argument 5 of @stays is not constant: the linker may replace @once
func.func private @stays(%a: tensor<?xi32>, %b: ui8, %c: !pairs,
                         %d: tensor<2000xi8>, %e: i32, %f: i32) {
  "test.use"(%a, %b, %c, %d, %e, %f)
      : (tensor<?xi32>, ui8, !pairs, tensor<2000xi8>, i32, i32) -> ()
  return
}

llvm.func weak @weak() -> i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.return %0 : i32
}
func.func @once() -> i32 attributes {llvm.linkage = #llvm.linkage<linkonce>} {
  %0 = arith.constant 1 : i32
  return %0 : i32
}

// CHECK-LABEL: llvm.func @variadic(%arg0: i32, ...)
// CHECK-NEXT: arith.constant 1 : i32
// WHY-DAG: @variadic keeps its signature: its arguments and its calls' operands do not pair up
llvm.func @variadic(%a: i32, ...) -> i32 attributes {sym_visibility = "private"} {
  llvm.return %a : i32
}

func.func @entry(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %a = tensor.splat %one[%n] : tensor<?xi32>
  %bytes = arith.constant dense<[1, 2]> : tensor<2xi8>
  %unsigned = tensor.bitcast %bytes : tensor<2xi8> to tensor<2xui8>
  %b = tensor.extract %unsigned[%zero] : tensor<2xui8>
  %pair = arith.constant dense<1> : vector<2xi64>
  %empty = tensor.empty() : !pairs
  %c = linalg.fill ins(%pair : vector<2xi64>) outs(%empty : !pairs) -> !pairs
  %d = tensor.extract_slice %bytes[0] [2000] [0] : tensor<2xi8> to tensor<2000xi8>
  %e = llvm.call @weak() : () -> i32
  %f = call @once() : () -> i32
  call @stays(%a, %b, %c, %d, %e, %f)
      : (tensor<?xi32>, ui8, !pairs, tensor<2000xi8>, i32, i32) -> ()
  llvm.call @variadic(%one, %one) vararg(!llvm.func<i32 (i32, ...)>) : (i32, i32) -> i32
  return
}
