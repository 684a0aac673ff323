// RUN: %interpret %s --symbol-dce > %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: cat %t | %execute | FileCheck %s

// IR: vector.outerproduct
// IR-NOT: vector.outerproduct
// CHECK: ( ( 3, 4 ), ( 6, 8 ) )
// CHECK-NEXT: ( ( 3, 6 ), ( 4, 8 ) )
func.func @main() {
  %a = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %b = arith.constant dense<[3.0, 4.0]> : vector<2xf32>
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<2xf32>
  %1 = vector.outerproduct %b, %a : vector<2xf32>, vector<2xf32>
  vector.print %0 : vector<2x2xf32>
  vector.print %1 : vector<2x2xf32>
  return
}

!op = !transform.any_op
module @script attributes {transform.with_named_sequence, sym_visibility = "private"} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %second = transform.match_location %root {line = 13} : (!op) -> !op
    %changed = transform.apply_patterns_at %second {
      transform.apply_patterns.vector.lower_outerproduct
    } {require_change} : (!op) -> !op
    transform.yield
  }
}
