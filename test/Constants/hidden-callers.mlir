// RUN: %opt %s --allow-unregistered-dialect \
// RUN:   --transform-preload-library=transform-library-paths=%S/Inputs/propagate.mlir \
// RUN:   --transform-interpreter=entry-point=closed --remarks-filter=scalpel 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// A closed world rules out callers outside the module, not those inside it that
// do not look like calls.

// CHECK-LABEL: func.func private @named
// CHECK-NEXT: return %arg0
// WHY-DAG: @named may be called by this op, with unknown arguments
func.func private @named(%a: i8) -> i8 {
  return %a : i8
}

// CHECK-LABEL: func.func private @passed
// CHECK-NEXT: return %arg0
// WHY-DAG: @passed may be called by this op, with unknown arguments
func.func private @passed(%a: i16) -> i16 {
  return %a : i16
}

// CHECK-LABEL: llvm.func @variadic
// CHECK-NEXT: llvm.return %arg0
// WHY-DAG: @variadic is variadic, so its indirect calls cannot be told
llvm.func @variadic(%a: i32, ...) -> i32 {
  llvm.return %a : i32
}

func.func @entry(%x: i8, %y: i16, %z: i32, %unknown: !llvm.ptr) -> !llvm.ptr {
  %a = arith.constant 1 : i8
  call @named(%a) : (i8) -> i8
  %first = func.constant @named : (i8) -> i8
  "test.launch"(%x) {kernel = @named} : (i8) -> ()

  %b = arith.constant 2 : i16
  call @passed(%b) : (i16) -> i16
  %f = func.constant @passed : (i16) -> i16
  "test.apply"(%f, %y) : ((i16) -> i16, i16) -> ()

  %c = arith.constant 3 : i32
  llvm.call @variadic(%c) vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i32
  llvm.call %unknown(%z, %z) vararg(!llvm.func<i32 (i32, ...)>) : !llvm.ptr, (i32, i32) -> i32
  %address = llvm.mlir.addressof @variadic : !llvm.ptr
  return %address : !llvm.ptr
}
