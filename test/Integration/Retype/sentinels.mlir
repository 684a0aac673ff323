// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// Both sides of a comparison with a constant are rounded, or neither is. bf16
// holds neither -9999 nor 365.

!t = tensor<4xf32>
!mask = tensor<4xi1>
#each = affine_map<(i) -> (i)>
#all = affine_map<(i) -> ()>
#map1 = {indexing_maps = [#each, #each], iterator_types = ["parallel"]}

// CHECK-LABEL: func.func @extended
// CHECK-NOT: -9.999000e+03
// CHECK: arith.constant -9.984000e+03 : bf16
func.func @extended(%x: !t) -> !mask {
  %missing = arith.constant -9999.0 : f64
  %empty = tensor.empty() : !mask
  %y = linalg.generic #map1 ins(%x : !t) outs(%empty : !mask) {
  ^bb0(%v: f32, %out: i1):
    %wide = arith.extf %v : f32 to f64
    %is = arith.cmpf oeq, %wide, %missing : f64
    linalg.yield %is : i1
  } -> !mask
  return %y : !mask
}

func.func @extended_tensor(%x: !t) -> !mask {
  %missing = arith.constant dense<-9999.0> : tensor<4xf64>
  %wide = arith.extf %x : !t to tensor<4xf64>
  %y = arith.cmpf olt, %missing, %wide : tensor<4xf64>
  return %y : !mask
}

// This tests for 2, whatever 2.7 rounds to.
func.func @cast_constant(%x: !t) -> !mask {
  %fraction = arith.constant dense<2.7> : !t
  %whole = arith.fptosi %fraction : !t to tensor<4xi32>
  %two = arith.sitofp %whole : tensor<4xi32> to tensor<4xf64>
  %wide = arith.extf %x : !t to tensor<4xf64>
  %y = arith.cmpf oeq, %wide, %two : tensor<4xf64>
  return %y : !mask
}

// CHECK-LABEL: func.func @masked_sum
// CHECK: arith.cmpf une, {{.*}} : bf16
// CHECK: arith.addf {{.*}} : f32
func.func @masked_sum(%x: !t) -> tensor<f32> {
  %missing = arith.constant -9999.0 : f32
  %zero = arith.constant 0.0 : f32
  %init = arith.constant dense<0.0> : tensor<f32>
  %y = linalg.generic {indexing_maps = [#each, #all], iterator_types = ["reduction"]}
      ins(%x : !t) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %sum: f32):
    %valid = arith.cmpf une, %v, %missing : f32
    %term = arith.select %valid, %v, %zero : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %y : tensor<f32>
}

// The program writes the sentinel itself, and tests it by order in a wide body.
func.func @padded(%x: tensor<2xf32>) -> !t {
  %missing = arith.constant -9999.0 : f32
  %zero = arith.constant 0.0 : f32
  %twice = arith.addf %x, %x : tensor<2xf32>
  %padded = tensor.pad %twice low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %missing : f32
  } : tensor<2xf32> to !t
  %empty = tensor.empty() : !t
  %y = linalg.generic #map1 ins(%padded : !t) outs(%empty : !t) {
  ^bb0(%v: f32, %out: f32):
    %valid = arith.cmpf ogt, %v, %missing : f32
    %kept = arith.select %valid, %v, %zero : f32
    %square = arith.mulf %kept, %kept : f32
    linalg.yield %square : f32
  } -> !t
  return %y : !t
}

// The tested value holds both wide squares and a rounded sentinel.
func.func @mixed(%x: !t) -> (!mask, !mask) {
  %missing = arith.constant dense<-9999.0> : !t
  %missing64 = arith.constant dense<-9999.0> : tensor<4xf64>
  %squares = arith.mulf %x, %x : !t
  %negative = arith.negf %x : !t
  %back = arith.negf %negative : !t
  %least = arith.minimumf %back, %squares : !t
  %y = arith.cmpf oeq, %least, %missing : !t
  %wide = arith.extf %least : !t to tensor<4xf64>
  %z = arith.cmpf oeq, %wide, %missing64 : tensor<4xf64>
  return %y, %z : !mask, !mask
}

func.func @extended_days(%days: tensor<4xi32>) -> !mask {
  %year = arith.constant dense<365.0> : tensor<4xf64>
  %real = arith.sitofp %days : tensor<4xi32> to !t
  %wide = arith.extf %real : !t to tensor<4xf64>
  %y = arith.cmpf oge, %wide, %year : tensor<4xf64>
  return %y : !mask
}

// CHECK-LABEL: func.func @buckets
// CHECK: dense<[3.650000e+02, {{.*}} : tensor<4xf32>
func.func @buckets(%days: tensor<4xi32>) -> !mask {
  %edges = arith.constant dense<[365.0, 365.0, 1001.0, 2021.0]> : !t
  %real = arith.sitofp %days : tensor<4xi32> to !t
  %empty = tensor.empty() : !mask
  %y = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}
      ins(%real, %edges : !t, !t) outs(%empty : !mask) {
  ^bb0(%day: f32, %edge: f32, %out: i1):
    %past = arith.cmpf oge, %day, %edge : f32
    linalg.yield %past : i1
  } -> !mask
  return %y : !mask
}

func.func @days_or_default(%days: tensor<4xi32>, %default: !t) -> !mask {
  %known = arith.constant dense<[true, true, true, false]> : !mask
  %year = arith.constant dense<365.0> : !t
  %real = arith.sitofp %days : tensor<4xi32> to !t
  %either = arith.select %known, %real, %default : !mask, !t
  %y = arith.cmpf olt, %either, %year : !t
  return %y : !mask
}

// The counter starts from a rounded value, and is wide from there on.
func.func @count_up(%x: !t) -> i32 {
  %c0 = arith.constant 0 : index
  %none = arith.constant 0 : i32
  %turn = arith.constant 1 : i32
  %step = arith.constant 1.0 : f32
  %end = arith.constant 365.0 : f32
  %start = tensor.extract %x[%c0] : !t
  %y:2 = scf.while (%time = %start, %turns = %none) : (f32, i32) -> (f32, i32) {
    %goesOn = arith.cmpf one, %time, %end : f32
    scf.condition(%goesOn) %time, %turns : f32, i32
  } do {
  ^bb0(%time: f32, %turns: i32):
    %later = arith.addf %time, %step : f32
    %more = arith.addi %turns, %turn : i32
    scf.yield %later, %more : f32, i32
  }
  return %y#1 : i32
}

// A guard that became 1 would let 1 through.
func.func @guard(%x: !t) -> !mask {
  %nearlyOne = arith.constant dense<0.9995> : !t
  %y = arith.cmpf ogt, %x, %nearlyOne : !t
  return %y : !mask
}

func.func @reshaped_guard(%x: !t) -> !mask {
  %nearlyOne = arith.constant dense<0.9995> : tensor<2x2xf32>
  %shape = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flat = tosa.reshape %nearlyOne, %shape : (tensor<2x2xf32>, !tosa.shape<1>) -> !t
  %y = tosa.greater %x, %flat : (!t, !t) -> !mask
  return %y : !mask
}

// bf16 holds each byte, and would round the threshold up to 202.
func.func @bright(%pixels: tensor<4xi8>) -> !mask {
  %threshold = arith.constant dense<201.5> : !t
  %real = arith.uitofp %pixels : tensor<4xi8> to !t
  %y = arith.cmpf ogt, %real, %threshold : !t
  return %y : !mask
}

// A clamp writes its bound, so the bound is no threshold for what follows.
func.func @clamped(%x: !t) -> (!mask, !mask) {
  %nearlyOne = arith.constant dense<0.9995> : !t
  %least = arith.minimumf %x, %nearlyOne : !t
  %over = arith.cmpf ogt, %least, %nearlyOne : !t
  %floor = arith.constant dense<0.3> : !t
  %clamped = tosa.clamp %x {min_val = 0.3 : f32, max_val = 4.0 : f32} : (!t) -> !t
  %empty = tensor.empty() : !mask
  %free = linalg.map ins(%clamped, %floor : !t, !t) outs(%empty : !mask) (%v: f32, %bound: f32, %out: i1) {
    %log = math.log %v : f32
    %is = arith.cmpf ogt, %v, %bound : f32
    linalg.yield %is : i1
  }
  return %over, %free : !mask, !mask
}

// This clamp writes another number, and the select writes after the test.
func.func @guard_in_a_clamp(%x: !t) -> (!mask, !mask) {
  %low = arith.constant dense<-0.9995> : !t
  %high = arith.constant dense<0.9995> : !t
  %raised = arith.maximumf %x, %low : !t
  %over = arith.cmpf ogt, %raised, %high : !t
  %clamped = arith.select %over, %high, %low : !mask, !t
  %isHigh = arith.cmpf oeq, %clamped, %high : !t
  return %over, %isHigh : !mask, !mask
}

// bf16 rounds this marker down by 16.
func.func @no_data(%x: !t) -> !mask {
  %missing = arith.constant dense<9999.9> : !t
  %y = arith.cmpf oge, %x, %missing : !t
  return %y : !mask
}

func.func @from_integer(%x: !t) -> !mask {
  %whole = arith.constant dense<-9999> : tensor<4xi64>
  %missing = arith.sitofp %whole : tensor<4xi64> to tensor<4xf64>
  %wide = arith.extf %x : !t to tensor<4xf64>
  %y = arith.cmpf oeq, %wide, %missing : tensor<4xf64>
  return %y : !mask
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {inputs = [
      "dense<[1.0, -9999.0, 2.0, 3.0]>", "@padded:0=dense<[1.0, 2.0]>",
      "@buckets:0=dense<[364, 365, 1000, 2022]>",
      "@extended_days:0=dense<[364, 365, 366, 0]>",
      "@days_or_default:0=dense<[364, 365, 366, 0]>",
      "@no_data:0=dense<[1.0, 9999.9, 2.0, 3.0]>",
      "@bright:0=dense<[0, 201, 202, 255]>"]
    } : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to bf16 : (!op) -> !op
    }
    transform.yield
  }
}
