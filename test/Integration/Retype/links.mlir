// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// Private functions and globals pass wide values on, and public signatures
// change.

!t = tensor<4xf32>

// CHECK-LABEL: func.func private @negate({{.*}}xf32>) -> tensor<4xf32>
func.func private @negate(%x: !t) -> !t {
  %y = arith.negf %x : !t
  return %y : !t
}

// CHECK-LABEL: func.func @excess({{.*}}xbf16>) -> tensor<4xbf16>
func.func @excess(%x: !t) -> !t attributes {checked} {
  %power = math.exp %x : !t
  %negative = call @negate(%power) : (!t) -> !t
  %one = arith.constant dense<1.0> : !t
  %rest = arith.addf %negative, %one : !t
  %y = arith.divf %rest, %x : !t
  return %y : !t
}

// CHECK-LABEL: func.func private @cosine({{.*}}xf32>) -> tensor<4xbf16>
func.func private @cosine(%angle: !t) -> !t {
  %y = math.cos %angle : !t
  return %y : !t
}

// One call passes data, and the other one angles that are made of positions.
// CHECK-LABEL: func.func @two_calls({{.*}}xbf16>, {{.*}}) -> (tensor<4xbf16>, tensor<4xbf16>)
func.func @two_calls(%x: !t, %from: tensor<4xi8>, %to: tensor<4xi8>) -> (!t, !t) attributes {checked} {
  %row = arith.sitofp %from : tensor<4xi8> to !t
  %column = arith.sitofp %to : tensor<4xi8> to !t
  %angle = arith.mulf %row, %column : !t
  %y = call @cosine(%x) : (!t) -> !t
  %z = call @cosine(%angle) : (!t) -> !t
  return %y, %z : !t, !t
}

// CHECK-LABEL: func.func private @add({{.*}}xbf16>, {{.*}}xbf16>) -> tensor<4xbf16>
func.func private @add(%a: !t, %b: !t) -> !t {
  %y = arith.addf %a, %b : !t
  return %y : !t
}

// CHECK: ml_program.global private @bias({{.*}}) : tensor<4xbf16>
ml_program.global private @bias(dense<[0.1, 0.2, 0.3, 0.4]> : !t) : !t

// CHECK-LABEL: func.func @ordinary(
// CHECK-NOT: f32
// CHECK: return
func.func @ordinary(%x: !t) -> !t attributes {checked} {
  %bias = ml_program.global_load_const @bias : !t
  %y = call @add(%x, %bias) : (!t, !t) -> !t
  return %y : !t
}

// CHECK: ml_program.global private @rates({{.*}}) : tensor<4xf32>
ml_program.global private @rates(dense<[0.7498, 0.5623, 0.4217, 0.3162]> : !t) : !t

// CHECK-LABEL: func.func @rotary({{.*}}xi16>) -> tensor<4xbf16>
func.func @rotary(%positions: tensor<4xi16>) -> !t attributes {checked} {
  %rates = ml_program.global_load_const @rates : !t
  %real = arith.sitofp %positions : tensor<4xi16> to !t
  %angles = arith.mulf %real, %rates : !t
  %y = math.cos %angles : !t
  return %y : !t
}

// CHECK: ml_program.global private @kept({{.*}}) : tensor<4xf32>
ml_program.global private @kept(dense<[0.9993, 0.9987, 0.9971, 0.9951]> : !t) : !t

// CHECK-LABEL: func.func @decay({{.*}}xbf16>) -> tensor<4xbf16>
func.func @decay(%x: !t) -> !t attributes {checked} {
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 500 : index
  %kept = ml_program.global_load_const @kept : !t
  %y = scf.for %i = %first to %end step %step iter_args(%left = %x) -> !t {
    %less = arith.mulf %left, %kept : !t
    scf.yield %less : !t
  }
  return %y : !t
}

// CHECK: ml_program.global private mutable @total({{.*}}) : tensor<4xf32>
ml_program.global private mutable @total(dense<0.0> : !t) : !t

// CHECK-LABEL: func.func @stored_sum({{.*}}xbf16>) -> tensor<4xbf16>
func.func @stored_sum(%x: !t) -> !t attributes {checked} {
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 1000 : index
  scf.for %i = %first to %end step %step {
    %before = ml_program.global_load @total : !t
    %after = arith.addf %before, %x : !t
    ml_program.global_store @total = %after : !t
  }
  %y = ml_program.global_load @total : !t
  return %y : !t
}

// The loop is in whoever calls it.
// CHECK: ml_program.global private mutable @clock({{.*}}) : tensor<4xf32>
ml_program.global private mutable @clock(dense<1000.0> : !t) : !t

// CHECK-LABEL: func.func @tick({{.*}}xbf16>) -> tensor<4xbf16>
func.func @tick(%x: !t) -> !t attributes {checked} {
  %before = ml_program.global_load @clock : !t
  %after = arith.addf %before, %x : !t
  ml_program.global_store @clock = %after : !t
  %y = arith.subf %after, %before : !t
  return %y : !t
}

// CHECK: ml_program.global private mutable @level({{.*}}) : tensor<4xf32>
ml_program.global private mutable @level(dense<1000.0> : !t) : !t

// CHECK-LABEL: func.func private @raise({{.*}}xf32>, {{.*}}xbf16>) -> tensor<4xf32>
func.func private @raise(%level: !t, %x: !t) -> !t {
  %y = arith.addf %level, %x : !t
  return %y : !t
}

func.func @fill(%x: !t) -> !t attributes {checked} {
  %before = ml_program.global_load @level : !t
  %after = call @raise(%before, %x) : (!t, !t) -> !t
  ml_program.global_store @level = %after : !t
  %y = arith.subf %after, %before : !t
  return %y : !t
}

// CHECK: ml_program.global private mutable @steps({{.*}}) : tensor<4xf32>
ml_program.global private mutable @steps(dense<256.0> : !t) : !t
ml_program.global private mutable @tokens(dense<512.0> : !t) : !t

func.func private @increase(%count: !t, %by: !t) -> !t {
  %sum = arith.addf %count, %by : !t
  return %sum : !t
}

// One helper serves two counters, which bf16 would leave where they are.
func.func @count_both(%x: !t) -> !t attributes {checked} {
  %steps = ml_program.global_load @steps : !t
  %more = call @increase(%steps, %x) : (!t, !t) -> !t
  ml_program.global_store @steps = %more : !t
  %tokens = ml_program.global_load @tokens : !t
  %most = call @increase(%tokens, %x) : (!t, !t) -> !t
  ml_program.global_store @tokens = %most : !t
  %added = arith.subf %more, %steps : !t
  return %added : !t
}

func.func private @clean(%x: !t) -> !t {
  %missing = arith.constant dense<-999.0> : !t
  %zeros = arith.constant dense<0.0> : !t
  %isMissing = arith.cmpf oeq, %x, %missing : !t
  %y = arith.select %isMissing, %zeros, %x : tensor<4xi1>, !t
  return %y : !t
}

// One call passes a wide value, and the other one a sentinel that was rounded.
func.func @clean_both(%x: !t, %y: !t) -> (!t, !t) attributes {checked} {
  %square = arith.mulf %y, %y : !t
  %a = call @clean(%x) : (!t) -> !t
  %b = call @clean(%square) : (!t) -> !t
  return %a, %b : !t, !t
}

// CHECK-LABEL: func.func private @flip({{.*}}xbf16>) -> tensor<4xbf16>
func.func private @flip(%x: !t) -> !t {
  %y = arith.negf %x : !t
  return %y : !t
}

// What one call passes to the next is still data, and no angle of positions.
func.func @in_series(%x: !t) -> !t attributes {checked} {
  %once = call @flip(%x) : (!t) -> !t
  %twice = call @flip(%once) : (!t) -> !t
  %y = math.sin %twice : !t
  return %y : !t
}

// CHECK: ml_program.global private @weights({{.*}}) : tensor<4x16xbf16>
ml_program.global private @weights(dense<0.125> : tensor<4x16xf32>) : tensor<4x16xf32>

// Nor is a layer between integers.
func.func @filter(%pixels: tensor<16xi8>) -> tensor<4xi32> attributes {checked} {
  %weights = ml_program.global_load_const @weights : tensor<4x16xf32>
  %real = arith.sitofp %pixels : tensor<16xi8> to tensor<16xf32>
  %zeros = arith.constant dense<0.0> : !t
  %sums = linalg.matvec ins(%weights, %real : tensor<4x16xf32>, tensor<16xf32>) outs(%zeros : !t) -> !t
  %y = arith.fptosi %sums : !t to tensor<4xi32>
  return %y : tensor<4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} attributes {checked} in %root : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 2.0e-2, inputs = [
      "@excess:0=uniform(0.001, 0.002)", "@two_calls:1=dense<101>",
      "@two_calls:2=dense<103>", "@rotary:0=uniform(4000, 8000)",
      "@tick:0=uniform(0.5, 1)", "@fill:0=uniform(0.5, 1)",
      "@clean_both:0=dense<[0.5, -999.0, 1.0, -1.0]>"]
    } : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to bf16 {follow_calls} : (!op) -> !op
    }
    transform.yield
  }
}
