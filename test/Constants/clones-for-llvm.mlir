// RUN: %interpret %s --remarks-filter-missed=scalpel --mlir-print-debuginfo 2>%t \
// RUN:   | sed '/with_named_sequence/,/^  }/d' | mlir-translate --mlir-to-llvmir | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// LLVM rejects two functions with one subprogram, or with one variable.

#file = #llvm.di_file<"twice.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true,
                              emissionKind = Full>
#self = #llvm.di_subprogram<recId = distinct[1]<>, isRecSelf = true>
#twice = #llvm.di_subprogram<recId = distinct[1]<>, id = distinct[2]<>, compileUnit = #unit, scope = #file,
                             name = "twice", file = #file, subprogramFlags = "Definition|Optimized",
                             type = #llvm.di_subroutine_type<>,
                             retainedNodes = #llvm.di_local_variable<scope = #self, name = "a">>

// CHECK: define i32 @twice(i32 %0) !dbg
// CHECK: define internal i32 @twice_0() !dbg
llvm.func @twice(%a: i32) -> i32 {
  %y = llvm.add %a, %a : i32 loc(fused<#twice>["twice.c":2:3])
  llvm.return %y : i32 loc(fused<#twice>["twice.c":2:3])
} loc(fused<#twice>["twice.c":1:1])

// WHY: @hook is not specialized: the linker may replace it; closed_world rules that out
llvm.func weak @hook(%a: i32) -> i32 {
  %y = llvm.mul %a, %a : i32
  llvm.return %y : i32
}

// WHY: @jumps is not specialized: the address of one of its blocks may be taken
llvm.func @jumps(%a: i32) -> i32 {
  %target = llvm.blockaddress <function = @jumps, tag = <id = 0>> : !llvm.ptr
  llvm.indirectbr %target : !llvm.ptr, [^end]
^end:
  llvm.blocktag <id = 0>
  llvm.return %a : i32
}

// CHECK-LABEL: define i32 @main()
// CHECK-NEXT: call i32 @twice_0()
// CHECK-NEXT: call i32 @hook(i32 3)
// CHECK-NEXT: call i32 @jumps(i32 3)
// CHECK-COUNT-2: distinct !DISubprogram(name: "twice"
llvm.func @main() -> i32 {
  %three = llvm.mlir.constant(3 : i32) : i32
  %six = llvm.call @twice(%three) : (i32) -> i32
  %nine = llvm.call @hook(%three) : (i32) -> i32
  %same = llvm.call @jumps(%three) : (i32) -> i32
  %y = llvm.add %six, %nine : i32
  llvm.return %y : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.propagate_call_constants %root {specialize} : (!op) -> !op
    transform.yield
  }
}
