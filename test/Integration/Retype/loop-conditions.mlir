// RUN: %interpret %s --verify-diagnostics --remarks-filter-missed=scalpel -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -
// Retyping the callee alone would stall the loops too.
// RUN: sed '/expected/d; s/tensors %all/tensors %halve/' %s | %interpret | FileCheck %s --check-prefix=ALONE
// RUN: sed '/expected/d; s/to bf16 :/to bf16 {narrow_loops} :/; s/timeout = 5/timeout = 0.3/' %s \
// RUN:   | not %interpret 2>&1 | FileCheck %s --check-prefix=RISKED

// ALONE: func.func @halve({{.*}}<f32>) -> tensor<f32>
// RISKED: error: after the rewrite, @like_c {{.*}} time limit

// Each solver halves the distance to 0.3 until that is under 1e-5, and returns
// its number of turns. The steps of bf16 are 2e-3 there.

!t = tensor<f32>

// CHECK-LABEL: func.func @halve({{.*}}<f32>) -> tensor<f32>
// expected-remark @below {{the function keeps f32: in bf16 a loop that calls it might never reach its tolerance}}
func.func @halve(%x: !t) -> !t {
  %goal = arith.constant 0.3 : f32
  %halves = arith.constant dense<0.5> : tensor<2xf32>
  %zero = arith.constant dense<0.0> : !t
  %now = tensor.extract %x[] : !t
  %both = tensor.from_elements %now, %goal : tensor<2xf32>
  %mean = linalg.dot ins(%both, %halves : tensor<2xf32>, tensor<2xf32>) outs(%zero : !t) -> !t
  return %mean : !t
}

func.func private @is_close(%x: !t) -> i1 {
  %goal = arith.constant 0.3 : f32
  %tolerance = arith.constant 1.0e-5 : f64
  %now = tensor.extract %x[] : !t
  %error = arith.subf %now, %goal : f32
  %wide = arith.extf %error : f32 to f64
  %close = arith.cmpf olt, %wide, %tolerance : f64
  return %close : i1
}

// do { ... } while (turns == 0 || (int)is_close(x) == 0)
func.func @like_c(%start: !t) -> i32 attributes {target} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  // expected-remark @below {{the loop keeps f32: in bf16 it might never reach its tolerance}}
  %y:2 = scf.while (%x = %start, %turns = %zero) : (!t, i32) -> (!t, i32) {
    %close = func.call @is_close(%x) : (!t) -> i1
    %int = arith.extui %close : i1 to i32
    %far = arith.cmpi eq, %int, %zero : i32
    %first = arith.cmpi eq, %turns, %zero : i32
    %goesOn = arith.ori %first, %far : i1
    scf.condition(%goesOn) %x, %turns : !t, i32
  } do {
  ^bb0(%x: !t, %turns: i32):
    %next = func.call @halve(%x) : (!t) -> !t
    %more = arith.addi %turns, %one : i32
    scf.yield %next, %more : !t, i32
  }
  return %y#1 : i32
}

// A limit ends the loop, but would change its count.
func.func @limited(%start: !t) -> tensor<i32> attributes {target} {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %limit = arith.constant dense<1000> : tensor<i32>
  %goal = arith.constant dense<0.3> : !t
  %tolerance = arith.constant dense<1.0e-5> : !t
  // expected-remark @below {{the loop keeps f32}}
  %y:2 = tosa.while_loop (%x = %start, %turns = %zero) : (!t, tensor<i32>) -> (!t, tensor<i32>) {
    %error = tosa.sub %x, %goal : (!t, !t) -> !t
    %far = tosa.greater %error, %tolerance : (!t, !t) -> tensor<i1>
    %early = tosa.greater %limit, %turns : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %goesOn = tosa.logical_and %far, %early : (tensor<i1>, tensor<i1>) -> tensor<i1>
    tosa.yield %goesOn : tensor<i1>
  } do {
  ^bb0(%x: !t, %turns: tensor<i32>):
    %next = func.call @halve(%x) : (!t) -> !t
    %more = tosa.add %turns, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next, %more : !t, tensor<i32>
  }
  return %y#1 : tensor<i32>
}

// The tolerance is relative to the start, and the flag is carried.
// expected-remark @below {{argument #0 stays f32: a loop's tolerance may depend on it}}
// expected-remark @below {{has no tensor of f32 that can become bf16}}
func.func @relative(%start: !t) -> i32 attributes {target} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %true = arith.constant true
  %goal = arith.constant 0.3 : f32
  %share = arith.constant 1.0e-4 : f32
  %first = tensor.extract %start[] : !t
  %tolerance = arith.mulf %first, %share : f32
  // expected-remark @below {{it might never reach its tolerance; 'narrow_loops' takes that risk}}
  %y:2 = scf.while (%x = %start, %turns = %zero, %goesOn = %true) : (!t, i32, i1) -> (!t, i32) {
    scf.condition(%goesOn) %x, %turns : !t, i32
  } do {
  ^bb0(%x: !t, %turns: i32):
    %next = func.call @halve(%x) : (!t) -> !t
    %now = tensor.extract %next[] : !t
    %error = arith.subf %now, %goal : f32
    %far = arith.cmpf ogt, %error, %tolerance : f32
    %more = arith.addi %turns, %one : i32
    scf.yield %next, %more, %far : !t, i32, i1
  }
  return %y#1 : i32
}

// Solves 4x = 1 by x = 1/3 - x/3. With rounded quotients, the residual stays.
func.func @hoisted(%start: !t) -> i32 attributes {target} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant dense<3.0> : !t
  %tolerance = arith.constant 1.0e-5 : f32
  %third = arith.divf %start, %three : !t
  %four = arith.addf %start, %three : !t
  // expected-remark @below {{the loop keeps f32}}
  %y:2 = scf.while (%x = %start, %turns = %zero) : (!t, i32) -> (!t, i32) {
    %product = arith.mulf %four, %x : !t
    %residual = arith.subf %product, %start : !t
    %now = tensor.extract %residual[] : !t
    %error = math.absf %now : f32
    %goesOn = arith.cmpf ogt, %error, %tolerance : f32
    scf.condition(%goesOn) %x, %turns : !t, i32
  } do {
  ^bb0(%x: !t, %turns: i32):
    %part = arith.mulf %third, %x : !t
    %next = arith.subf %third, %part : !t
    %more = arith.addi %turns, %one : i32
    scf.yield %next, %more : !t, i32
  }
  return %y#1 : i32
}

// The step depends on the value, so this is no counter.
func.func @decay(%start: !t) -> i32 attributes {target} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %share = arith.constant dense<0.25> : !t
  %tolerance = arith.constant 1.0e-8 : f32
  // expected-remark @below {{the loop keeps f32}}
  %y:2 = scf.while (%x = %start, %turns = %zero) : (!t, i32) -> (!t, i32) {
    %now = tensor.extract %x[] : !t
    %goesOn = arith.cmpf ogt, %now, %tolerance : f32
    scf.condition(%goesOn) %x, %turns : !t, i32
  } do {
  ^bb0(%x: !t, %turns: i32):
    %loss = arith.mulf %x, %share : !t
    %next = arith.subf %x, %loss : !t
    %more = arith.addi %turns, %one : i32
    scf.yield %next, %more : !t, i32
  }
  return %y#1 : i32
}

// A clock runs to an end that is known at run time.
// CHECK-LABEL: func.func @clock
// CHECK: scf.while {{.*}} -> (tensor<bf16>, f32)
func.func @clock(%start: !t) -> !t attributes {target} {
  %zero = arith.constant 0.0 : f32
  %step = arith.constant 0.125 : f32
  %end = tensor.extract %start[] : !t
  %y:2 = scf.while (%x = %start, %time = %zero) : (!t, f32) -> (!t, f32) {
    %goesOn = arith.cmpf olt, %time, %end : f32
    scf.condition(%goesOn) %x, %time : !t, f32
  } do {
  ^bb0(%x: !t, %time: f32):
    %next = arith.negf %x : !t
    %later = arith.addf %time, %step : f32
    scf.yield %next, %later : !t, f32
  }
  return %y#0 : !t
}

// This one is a tensor, and looks a step ahead.
// CHECK-LABEL: func.func @tensor_clock
// CHECK: scf.while {{.*}} -> (tensor<bf16>, tensor<f32>)
func.func @tensor_clock(%start: !t) -> !t attributes {target} {
  %zero = arith.constant dense<0.0> : !t
  %step = arith.constant dense<0.125> : !t
  %y:2 = scf.while (%x = %start, %time = %zero) : (!t, !t) -> (!t, !t) {
    %ahead = arith.addf %time, %step : !t
    %fits = arith.cmpf ole, %ahead, %start : !t
    %goesOn = tensor.extract %fits[] : tensor<i1>
    scf.condition(%goesOn) %x, %time : !t, !t
  } do {
  ^bb0(%x: !t, %time: !t):
    %next = arith.negf %x : !t
    %later = linalg.add ins(%time, %step : !t, !t) outs(%time : !t) -> !t
    scf.yield %next, %later : !t, !t
  }
  return %y#0 : !t
}

// The limit is spelled as a `break`: !(turns >= 10 || x < start).
// CHECK-LABEL: func.func @breaks
// CHECK: scf.while {{.*}} -> (tensor<bf16>, i32)
func.func @breaks(%start: !t) -> i32 attributes {target} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %limit = arith.constant 10 : i32
  %true = arith.constant true
  %y:2 = scf.while (%x = %start, %turns = %zero) : (!t, i32) -> (!t, i32) {
    %late = arith.cmpi sge, %turns, %limit : i32
    %stops = scf.if %late -> i1 {
      scf.yield %true : i1
    } else {
      %below = arith.cmpf olt, %x, %start : !t
      %close = tensor.extract %below[] : tensor<i1>
      scf.yield %close : i1
    }
    %goesOn = arith.xori %stops, %true : i1
    scf.condition(%goesOn) %x, %turns : !t, i32
  } do {
  ^bb0(%x: !t, %turns: i32):
    %next = arith.negf %x : !t
    %more = arith.addi %turns, %one : i32
    scf.yield %next, %more : !t, i32
  }
  return %y#1 : i32
}

// The caller chooses both the bound and the limit.
// CHECK-LABEL: func.func @chosen
// CHECK: scf.while {{.*}} -> (tensor<bf16>, i32)
func.func @chosen(%start: !t, %bound: !t) -> i32 attributes {target} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %limit = arith.constant 10 : i32
  %y:2 = scf.while (%x = %start, %turns = %zero) : (!t, i32) -> (!t, i32) {
    %above = arith.cmpf ogt, %x, %bound : !t
    %far = tensor.extract %above[] : tensor<i1>
    %early = arith.cmpi slt, %turns, %limit : i32
    %goesOn = arith.andi %far, %early : i1
    scf.condition(%goesOn) %x, %turns : !t, i32
  } do {
  ^bb0(%x: !t, %turns: i32):
    %next = arith.negf %x : !t
    %more = arith.addi %turns, %one : i32
    scf.yield %next, %more : !t, i32
  }
  return %y#1 : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %checked = transform.structured.match attributes {target} in %root : (!op) -> !op
    %halve = transform.structured.match attributes {sym_name = "halve"} in %root : (!op) -> !op
    transform.check_equivalence %checked {inputs = [1.0, "@chosen:1=0.5"], timeout = 5}
        : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      %all = transform.merge_handles %f, %halve : !op
      transform.retype_function_tensors %all from f32 to bf16 : (!op) -> !op
    }
    transform.yield
  }
}
