// Upstream expands math.clampf to its upper bound, which would hide any change.
// RUN: scalpel-opt %s --script=retype-f16 --check --rtol=0.001 -o %t 2>&1 | FileCheck %s
// CHECK: @clamp {{.*}} within tolerance
func.func @clamp(%x: tensor<8xf32>) -> tensor<8xf32> {
  %low = arith.constant dense<-0.5> : tensor<8xf32>
  %high = arith.constant dense<0.5> : tensor<8xf32>
  %y = math.clampf %x to [%low, %high] : tensor<8xf32>
  return %y : tensor<8xf32>
}
