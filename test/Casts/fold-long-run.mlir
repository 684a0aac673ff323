// DEFINE: %{run} = %opt %s --transform-preload-library=transform-library-paths=%S/Inputs/scripts.mlir
// RUN: %{run} --transform-interpreter=entry-point=fold | FileCheck %s
// RUN: %{run} --transform-interpreter=entry-point=fold_at --remarks-filter=scalpel --verify-diagnostics

!t = memref<?x?xf32>
// CHECK-LABEL: @long_run
// CHECK-NEXT: memref.collapse_shape %arg0 {{.*}} into memref<6xf32>
func.func @long_run(%m: memref<2x3xf32>) {
  %0 = memref.cast %m : memref<2x3xf32> to !t
  %1 = memref.cast %0 : !t to !t
  %2 = memref.cast %1 : !t to !t
  %3 = memref.cast %2 : !t to !t
  %4 = memref.cast %3 : !t to !t
  %5 = memref.cast %4 : !t to !t
  %6 = memref.cast %5 : !t to !t
  %7 = memref.cast %6 : !t to !t
  %8 = memref.cast %7 : !t to !t
  %9 = memref.cast %8 : !t to !t
  %10 = memref.cast %9 : !t to !t
  %11 = memref.cast %10 : !t to !t
  %12 = memref.cast %11 : !t to !t
  %13 = memref.cast %12 : !t to !t
  %14 = memref.cast %13 : !t to !t
  %15 = memref.cast %14 : !t to !t
  %16 = memref.cast %15 : !t to !t
  %17 = memref.cast %16 : !t to !t
  %18 = memref.cast %17 : !t to !t
  %19 = memref.cast %18 : !t to !t
  %20 = memref.cast %19 : !t to !t
  %21 = memref.cast %20 : !t to !t
  %22 = memref.cast %21 : !t to !t
  %23 = memref.cast %22 : !t to !t
  %24 = memref.cast %23 : !t to !t
  %25 = memref.cast %24 : !t to !t
  %26 = memref.cast %25 : !t to !t
  %27 = memref.cast %26 : !t to !t
  %28 = memref.cast %27 : !t to !t
  %29 = memref.cast %28 : !t to !t
  %30 = memref.cast %29 : !t to !t
  %31 = memref.cast %30 : !t to !t
  %32 = memref.cast %31 : !t to !t
  // expected-remark @below {{more than 32 casts in a row, which only transform.fold_cast_expand follows}}
  %f = memref.collapse_shape %32 [[0, 1]] : !t into memref<?xf32>
  return
}
