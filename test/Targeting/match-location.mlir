// RUN: %interpret %s --remarks-filter=scalpel 2>&1 | FileCheck %s

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f() {
    %0 = arith.constant 0 : i8
    %1 = arith.constant 1 : i8 loc("src/model.py":1000:4)
    %2 = arith.constant 2 : i8 loc("layer"("src/model.py":1000:9))
    %3 = arith.constant 3 : i8 loc(fused<"tag">["other.py":1:1, "src/mymodel.py":1000:4])
    %4 = arith.constant 4 : i8 loc(callsite("lib.py":2000:1 at "src/model.py":1000:4 to :20))
    %5 = arith.constant 5 : i8 loc(unknown)
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // CHECK-LABEL: IR printer: this file
    // CHECK-NEXT: arith.constant 0
    %here = transform.match_location %root {line = 6} : (!op) -> !op
    transform.print %here {name = "this file"} : !op

    // CHECK-NEXT: IR printer: line
    // CHECK-NEXT: arith.constant 1
    // CHECK-NEXT: arith.constant 2
    // CHECK-NEXT: arith.constant 3
    // CHECK-NEXT: arith.constant 4
    %line = transform.match_location %root {line = 1000} : (!op) -> !op
    transform.print %line {name = "line"} : !op

    // CHECK-NEXT: IR printer: column and file
    // CHECK-NEXT: arith.constant 1
    // CHECK-NEXT: arith.constant 4
    %exact = transform.match_location %root {line = 1000, column = 4, file = "./model.py"} : (!op) -> !op
    transform.print %exact {name = "column and file"} : !op

    // CHECK-NEXT: IR printer: callee in overlapping scopes
    // CHECK-NEXT: arith.constant 4
    %scopes = transform.merge_handles %line, %root, %root : !op
    %callee = transform.match_location %scopes {line = 2000} : (!op) -> !op
    transform.print %callee {name = "callee in overlapping scopes"} : !op

    // CHECK-NEXT: remark: [Missed] {{.*}}no op in the scope starts at line 1000, column 9 of lib/model.py
    %none = transform.match_location %root {line = 1000, column = 9, file = "lib/model.py"} : (!op) -> !op

    // The script is on this line.
    // CHECK: remark: [Missed] {{.*}}no op in the scope starts at line [[@LINE+1]]
    %script = transform.match_location %root {line = 46} : (!op) -> !op
    transform.yield
  }
}
