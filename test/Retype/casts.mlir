// RUN: %interpret %s --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @widths(
// CHECK-SAME: %[[H:.*]]: tensor<2xf16>, %[[N:.*]]: tensor<2xi32>, %[[W:.*]]: tensor<2xi48>)
// CHECK-NEXT: %[[TWICE:.*]] = arith.addf %[[H]], %[[H]] : tensor<2xf16>
// CHECK-NEXT: %[[B:.*]] = arith.trunci %[[W]] {tag} : tensor<2xi48> to tensor<2xi32>
// CHECK-NEXT: %[[S:.*]] = arith.addi %[[N]], %[[B]] : tensor<2xi32>
// CHECK-NEXT: return %[[TWICE]], %[[S]]
func.func @widths(%h: tensor<2xf16>, %n: tensor<2xi32>, %w: tensor<2xi48>) -> (tensor<2xf16>, tensor<2xi32>) {
  %wide = arith.extf %h : tensor<2xf16> to tensor<2xf32>
  %twice = arith.addf %wide, %wide : tensor<2xf32>
  %back = arith.truncf %twice : tensor<2xf32> to tensor<2xf16>
  %a = arith.extsi %n : tensor<2xi32> to tensor<2xi64>
  %b = arith.extsi %w {tag} : tensor<2xi48> to tensor<2xi64>
  %s = arith.addi %a, %b : tensor<2xi64>
  %low = arith.trunci %s : tensor<2xi64> to tensor<2xi32>
  return %back, %low : tensor<2xf16>, tensor<2xi32>
}

// CHECK-LABEL: func.func @same_width(
// CHECK-NEXT: arith.extf {{.*}} {tag} : tensor<2xbf16> to tensor<2xf32>
// CHECK-NEXT: arith.truncf {{.*}} : tensor<2xf32> to tensor<2xf16>
func.func @same_width(%b: tensor<2xbf16>) -> tensor<2xf32> {
  %wide = arith.extf %b {tag} : tensor<2xbf16> to tensor<2xf32>
  return %wide : tensor<2xf32>
}

// CHECK-LABEL: func.func @rounding_mode(
// CHECK-NEXT: arith.extf {{.*}} : tensor<2xf16> to tensor<2xf32>
// CHECK-NEXT: arith.truncf {{.*}} downward : tensor<2xf32> to tensor<2xbf16>
func.func @rounding_mode(%x: tensor<2xf32>) -> tensor<2xbf16> {
  %low = arith.truncf %x downward : tensor<2xf32> to tensor<2xbf16>
  return %low : tensor<2xbf16>
}

// CHECK-LABEL: func.func @unsigned(
// CHECK-NEXT: arith.extsi {{.*}} : tensor<2xi32> to tensor<2xi64>
// CHECK-NEXT: arith.extui {{.*}} : tensor<2xi64> to tensor<2xi128>
func.func @unsigned(%n: tensor<2xi64>) -> tensor<2xi128> {
  %wide = arith.extui %n : tensor<2xi64> to tensor<2xi128>
  return %wide : tensor<2xi128>
}

// CHECK-LABEL: func.func @unranked(
// CHECK-NEXT: arith.extf {{.*}} : tensor<2xf16> to tensor<2xf32>
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: call @external
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: arith.truncf {{.*}} : tensor<2xf32> to tensor<2xf16>
func.func @unranked(%x: tensor<2xf32>) -> tensor<2xf32> {
  %u = tensor.cast %x : tensor<2xf32> to tensor<*xf32>
  %v = call @external(%u) : (tensor<*xf32>) -> tensor<*xf32>
  %y = tensor.cast %v : tensor<*xf32> to tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func private @external(tensor<*xf32>) -> tensor<*xf32>

// CHECK-LABEL: func.func @unreachable_cycle(
// CHECK-NOT: f32
// CHECK: return {{.*}} : tensor<2xf16>
func.func @unreachable_cycle() -> tensor<2xf16> {
  cf.br ^spin
^spin:
  cf.br ^spin
^dead:
  %a = arith.extf %b : tensor<2xf16> to tensor<2xf32>
  %b = arith.truncf %a : tensor<2xf32> to tensor<2xf16>
  return %b : tensor<2xf16>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f32 to f16 : (!op) -> !op
    %f1 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f1 from i64 to i32 : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @wider(
// CHECK-SAME: %[[A:.*]]: tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<1.500000e+00> : tensor<2x2xf32>
// CHECK-NEXT: %[[M:.*]] = linalg.matmul ins(%[[A]], %[[A]] : tensor<2x2xf32>, tensor<2x2xf32>) outs(%[[C]]
// CHECK-NEXT: %[[E:.*]] = math.exp %[[M]]
// CHECK-NEXT: return %[[E]]
func.func @wider(%a: tensor<2x2xf16>) -> tensor<2x2xf32> {
  %c = arith.constant dense<1.5> : tensor<2x2xf16>
  %m = linalg.matmul ins(%a, %a : tensor<2x2xf16>, tensor<2x2xf16>) outs(%c : tensor<2x2xf16>) -> tensor<2x2xf16>
  %e = math.exp %m : tensor<2x2xf16>
  %wide = arith.extf %e : tensor<2x2xf16> to tensor<2x2xf32>
  return %wide : tensor<2x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f16 to f32 : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @mixed(
// CHECK-NEXT: linalg.dot ins({{.*}} : tensor<2xbf16>, tensor<2xbf16>) outs(%{{.*}} : tensor<f32>)
func.func @mixed(%a: tensor<2xf16>, %sum: tensor<f32>) -> tensor<f32> {
  %y = linalg.dot ins(%a, %a : tensor<2xf16>, tensor<2xf16>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @uniform(
// CHECK: linalg.dot ins({{.*}} : tensor<2xf16>, tensor<2xf16>) outs(%{{.*}} : tensor<f16>)
func.func @uniform(%a: tensor<2xf16>, %sum: tensor<f16>) -> tensor<f16> {
  %y = linalg.dot ins(%a, %a : tensor<2xf16>, tensor<2xf16>) outs(%sum : tensor<f16>) -> tensor<f16>
  return %y : tensor<f16>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.retype_function_tensors %f0 from f16 to bf16 : (!op) -> !op
    transform.yield
  }
}
