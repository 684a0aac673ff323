// RUN: %opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   --transform-preload-library=transform-library-paths=%S/Inputs/probe.mlir --transform-interpreter > %t
// Looking up changes nothing.
// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file | diff - %t

func.func @regions(%c: i1, %n: index) {
  %seven = arith.constant 7 : i32
  %again = arith.constant 7 : i32
  %if = scf.if %c -> i32 {
    scf.yield %seven : i32
  } else {
    scf.yield %again : i32
  }
  %for:2 = scf.for %i = %n to %n step %n iter_args(%a = %if, %b = %seven) -> (i32, i32) {
    // expected-remark @below {{7 : i32}}
    "test.probe"(%a) : (i32) -> ()
    scf.yield %b, %a : i32, i32
  }
  %while = scf.while (%a = %for#1) : (i32) -> i32 {
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%b: i32):
    %chosen = arith.select %c, %b, %again : i32
    scf.yield %chosen : i32
  }
  // expected-remark @below {{7 : i32}}
  "test.probe"(%while) : (i32) -> ()
  return
}

func.func @blocks(%c: i1) {
  %five = arith.constant 5 : i8
  cf.br ^loop(%five : i8)
^loop(%a: i8):
  cf.cond_br %c, ^loop(%a : i8), ^exit(%a : i8)
^unreachable(%never: i8):
  cf.br ^exit(%never : i8)
^exit(%b: i8):
  // expected-remark @below {{5 : i8}}
  "test.probe"(%b) : (i8) -> ()
  return
}

func.func @structured_body(%x: tensor<4xf32>) {
  %eps = arith.constant dense<0.5> : tensor<4xf32>
  %0 = linalg.map ins(%eps : tensor<4xf32>) outs(%x : tensor<4xf32>) (%e: f32, %out: f32) {
    // expected-remark @below {{5.000000e-01 : f32}}
    "test.probe"(%e) : (f32) -> ()
    linalg.yield %e : f32
  }
  return
}
