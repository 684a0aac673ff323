// RUN: %interpret %s | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // A dialect's attribute and a pattern's marker stay behind.
  // CHECK-LABEL: @same_name
  // CHECK-NEXT: tensor.empty() {layer = 3 : i64, target} : tensor<8xf32>
  // CHECK-NEXT: tensor.cast %{{[0-9]+}} :
  func.func @same_name() -> tensor<?xf32> {
    %c8 = arith.constant 8 : index
    %0 = tensor.empty(%c8) {target, layer = 3, __marker, tensor.hint} : tensor<?xf32>
    return %0 : tensor<?xf32>
  }

  // CHECK-LABEL: @other_name
  // CHECK-NEXT: arith.subi %arg0, %arg1 {target} : i32
  func.func @other_name(%x: i32, %y: i32) -> i32 {
    %minus1 = arith.constant -1 : i32
    %0 = arith.muli %y, %minus1 : i32
    %1 = arith.addi %x, %0 {target} : i32
    return %1 : i32
  }

  // `nontemporal` would be read back as the new op's own attribute.
  // CHECK-LABEL: @no_results
  // CHECK-NEXT: vector.store {{.*}} {target}
  func.func @no_results(%v: vector<4xf32>, %m: memref<8xf32>, %i: index) {
    %all = vector.constant_mask [4] : vector<4xi1>
    vector.maskedstore %m[%i], %all, %v {target, nontemporal = 7} : memref<8xf32>, vector<4xi1>, vector<4xf32>
    return
  }

  // CHECK-LABEL: @old_op_gains_nothing
  // CHECK-NEXT: arith.negf %arg0 : f32
  func.func @old_op_gains_nothing(%x: f32) -> f32 {
    %0 = arith.negf %x : f32
    %1 = scf.execute_region -> f32 {
      scf.yield %0 : f32
    } {target}
    return %1 : f32
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    %changed = transform.apply_patterns_at %targets {
      transform.apply_patterns.canonicalization
    } : (!op) -> !op
    transform.yield
  }
}
