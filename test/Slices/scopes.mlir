// However targets repeat and nest, each site is merged, reported and returned
// once.
// RUN: %interpret %s --allow-unregistered-dialect --remarks-filter=scalpel 2> %t | FileCheck %s
// RUN: grep -c Passed %t | FileCheck %s --check-prefix=FOUR
// RUN: grep -c Missed %t | FileCheck %s --check-prefix=ONE
// RUN: grep -c 'remark: changed' %t | FileCheck %s --check-prefix=FOUR
// FOUR: {{^4$}}
// ONE: {{^1$}}

// CHECK-LABEL: func @outside
// CHECK-NEXT: extract_slice %arg0[1] [8]
// CHECK-NEXT: extract_slice %{{.*}}[1] [2]
func.func @outside(%t: tensor<16xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %t[1] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}

// CHECK-LABEL: module @outer
module @outer attributes {my.first, my.last} {
  // CHECK-NEXT: %[[T:.*]] = "test.source"
  %top = "test.source"() : () -> tensor<16xf32>
  %half = tensor.extract_slice %top[2] [8] [1] : tensor<16xf32> to tensor<8xf32>

  module @inner attributes {my.first} {
    // CHECK: func @deep
    // CHECK-NEXT: extract_slice %arg0[4] [2]
    // CHECK-NEXT: extract_slice %arg0[0] [3]
    func.func @deep(%t: tensor<16xf32>) -> (tensor<2xf32>, tensor<3xf32>) attributes {my.last} {
      %a = tensor.extract_slice %t[3] [8] [1] : tensor<16xf32> to tensor<8xf32>
      %b = tensor.extract_slice %a[1] [2] [1] {my.first} : tensor<8xf32> to tensor<2xf32>
      %alone = tensor.extract_slice %t[0] [3] [1] {my.first, my.last} : tensor<16xf32> to tensor<3xf32>
      return %b, %alone : tensor<2xf32>, tensor<3xf32>
    }
  }

  // CHECK: func @holds_a_module
  func.func @holds_a_module(%t: tensor<16xf32>) -> tensor<2xf32> {
    %a = tensor.extract_slice %t[4] [8] [1] {my.last} : tensor<16xf32> to tensor<8xf32>
    // CHECK-NEXT: "test.region"
    "test.region"() ({
      builtin.module attributes {my.last} {
        // CHECK: extract_slice %arg1[6] [2]
        func.func @enclosed(%u: tensor<16xf32>) -> tensor<2xf32> {
          %c = tensor.extract_slice %u[5] [8] [1] : tensor<16xf32> to tensor<8xf32>
          %d = tensor.extract_slice %c[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
          return %d : tensor<2xf32>
        }
      }
    }) : () -> ()
    // CHECK: extract_slice %arg0[5] [2]
    %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
    return %b : tensor<2xf32>
  }

  // CHECK: extract_slice %[[T]][3] [2]
  %part = tensor.extract_slice %half[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  "test.use"(%part) : (tensor<2xf32>) -> ()
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %first = transform.structured.match attributes {my.first} in %root : (!op) -> !op
    %last = transform.structured.match attributes {my.last} in %root : (!op) -> !op
    %targets = transform.merge_handles %first, %last : !op
    %changed = transform.merge_consecutive_slices %targets : (!op) -> !op
    transform.debug.emit_remark_at %changed, "changed" : !op
    transform.yield
  }
}
