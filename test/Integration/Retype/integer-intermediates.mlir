// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// Arguments and constants fit i32. Values on the way do not.

!t = tensor<4xi64>

// CHECK-LABEL: func.func @hash({{.*}}xi32>) -> tensor<4xi32>
func.func @hash(%x: !t) -> !t {
  %factor = arith.constant dense<1103515245> : !t
  %step = arith.constant dense<12345> : !t
  %buckets = arith.constant dense<1000003> : !t
  %product = arith.muli %x, %factor : !t
  %sum = arith.addi %product, %step : !t
  %y = arith.remsi %sum, %buckets : !t
  return %y : !t
}

// CHECK-LABEL: func.func @fixed_point({{.*}}xi32>) -> tensor<4xi32>
func.func @fixed_point(%x: !t) -> !t {
  %factor = arith.constant dense<1518500250> : !t
  %bits = arith.constant dense<31> : !t
  %product = arith.muli %x, %factor : !t
  %y = arith.shrsi %product, %bits : !t
  return %y : !t
}

// CHECK-LABEL: func.func @saturate({{.*}}xi32>) -> tensor<4xi32>
func.func @saturate(%x: !t) -> !t {
  %factor = arith.constant dense<1000000000> : !t
  %least = arith.constant dense<-2147483648> : !t
  %most = arith.constant dense<2147483647> : !t
  %product = arith.muli %x, %factor : !t
  %above = arith.maxsi %product, %least : !t
  %y = arith.minsi %above, %most : !t
  return %y : !t
}

// CHECK-LABEL: func.func @shifted_limit({{.*}}xi32>) -> tensor<4xi32>
func.func @shifted_limit(%x: !t) -> !t {
  %one = arith.constant dense<1> : !t
  %bits = arith.constant dense<40> : !t
  %power = arith.shli %one, %bits : !t
  %limit = arith.subi %power, %one : !t
  %y = arith.minsi %x, %limit : !t
  return %y : !t
}

// CHECK-LABEL: func.func @pair({{.*}}xi32>) -> tensor<4xi64>
func.func @pair(%high: !t, %low: !t) -> !t {
  %bits = arith.constant dense<32> : !t
  %shifted = arith.shli %high, %bits : !t
  %y = arith.addi %shifted, %low : !t
  return %y : !t
}

// CHECK-LABEL: func.func @unsigned({{.*}}xi32>) -> tensor<4xi32>
func.func @unsigned(%x: tensor<4xi32>) -> !t {
  %seven = arith.constant dense<7> : !t
  %wide = arith.extui %x : tensor<4xi32> to !t
  %y = arith.remsi %wide, %seven : !t
  return %y : !t
}

// CHECK-LABEL: func.func @unsigned_to_float(
func.func @unsigned_to_float(%x: tensor<4xi32>) -> tensor<4xf64> {
  %wide = arith.extui %x : tensor<4xi32> to !t
  %y = arith.sitofp %wide : !t to tensor<4xf64>
  return %y : tensor<4xf64>
}

// CHECK-LABEL: func.func @extended(
func.func @extended(%x: tensor<4xi32>, %y: tensor<4xi32>) -> (tensor<4xf64>, tensor<4xi1>, !t) {
  %one = arith.constant dense<1> : !t
  %a = arith.extsi %x : tensor<4xi32> to !t
  %b = arith.extsi %y : tensor<4xi32> to !t
  %product = arith.muli %a, %b : !t
  %real = arith.sitofp %product : !t to tensor<4xf64>
  %square = arith.muli %a, %a : !t
  %less = arith.cmpi slt, %square, %b : !t
  %sum = arith.addi %a, %b : !t
  %middle = arith.shrsi %sum, %one : !t
  return %real, %less, %middle : tensor<4xf64>, tensor<4xi1>, !t
}

// CHECK-LABEL: func.func @zero_point(
func.func @zero_point(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xf64> {
  %three = arith.constant dense<3> : !t
  %a = arith.extsi %x : tensor<4xi32> to !t
  %b = arith.extsi %y : tensor<4xi32> to !t
  %centered = arith.subi %a, %three : !t
  %product = arith.muli %centered, %b : !t
  %real = arith.sitofp %product : !t to tensor<4xf64>
  return %real : tensor<4xf64>
}

// CHECK-LABEL: func.func @next_float(
func.func @next_float(%x: tensor<4xf64>) -> tensor<4xf64> {
  %one = arith.constant dense<1> : !t
  %bits = arith.bitcast %x : tensor<4xf64> to !t
  %next = arith.addi %bits, %one : !t
  %y = arith.bitcast %next : !t to tensor<4xf64>
  return %y : tensor<4xf64>
}

// CHECK-LABEL: func.func @clamped_cast({{.*}}) -> tensor<4xi32>
func.func @clamped_cast(%x: tensor<4xf32>) -> !t {
  %most = arith.constant dense<255> : !t
  %whole = arith.fptosi %x : tensor<4xf32> to !t
  %y = arith.minsi %whole, %most : !t
  return %y : !t
}

// An index counts as data that fit.
// CHECK-LABEL: func.func @numbered(
// CHECK-NOT: i64
// CHECK: return
func.func @numbered(%x: !t) -> !t {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : !t) {
  ^bb0(%element: i64):
    %index = linalg.index 0 : index
    %number = arith.index_cast %index : index to i64
    %sum = arith.addi %element, %number : i64
    linalg.yield %sum : i64
  } -> !t
  return %y : !t
}

// A product whose result fits cannot have wrapped.
// CHECK-LABEL: func.func @offsets(
// CHECK-NOT: i64
// CHECK: return
func.func @offsets(%row: !t, %column: !t) -> !t {
  %width = arith.constant dense<640> : !t
  %start = arith.muli %row, %width : !t
  %y = arith.addi %start, %column : !t
  return %y : !t
}

// CHECK-LABEL: func.func @tosa_readers({{.*}}xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<1xi32>)
func.func @tosa_readers(%x: !t) -> (!t, !t, tensor<1xi64>) {
  %factor = arith.constant dense<1300000000> : !t
  %bits = arith.constant dense<30> : !t
  %a = arith.muli %x, %factor : !t
  %shifted = tosa.arithmetic_right_shift %a, %bits {round = true} : (!t, !t) -> !t
  %b = arith.muli %x, %factor : !t
  %clamped = tosa.clamp %b {min_val = -9 : i64, max_val = 9 : i64} : (!t) -> !t
  %c = arith.muli %x, %factor : !t
  %least = tosa.reduce_min %c {axis = 0 : i32} : (!t) -> tensor<1xi64>
  return %shifted, %clamped, %least : !t, !t, tensor<1xi64>
}

// CHECK-LABEL: func.func @unsigned_readers({{.*}}xi32>) -> (tensor<4xi32>, tensor<4xi32>)
func.func @unsigned_readers(%x: !t) -> (!t, !t) {
  %factor = arith.constant dense<65536> : !t
  %limit = arith.constant dense<1000> : !t
  %a = arith.muli %x, %factor : !t
  %quotient = linalg.div_unsigned ins(%a, %limit : !t, !t) outs(%x : !t) -> !t
  %b = arith.muli %x, %factor : !t
  %capped = arith.minui %b, %limit : !t
  return %quotient, %capped : !t, !t
}

// CHECK-LABEL: func.func private @bucket({{.*}}xi64>) -> tensor<4xi32>
func.func private @bucket(%key: !t) -> !t {
  %buckets = arith.constant dense<8191> : !t
  %y = arith.remsi %key, %buckets : !t
  return %y : !t
}

// CHECK-LABEL: func.func @hash_by_call({{.*}}xi32>) -> tensor<4xi32>
func.func @hash_by_call(%x: !t) -> !t {
  %factor = arith.constant dense<1103515245> : !t
  %product = arith.muli %x, %factor : !t
  %y = call @bucket(%product) : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: func.func @microseconds({{.*}}xi32>)
func.func @microseconds(%seconds: !t) -> (tensor<4xf64>, tensor<4xi1>) {
  %million = arith.constant dense<1000000> : !t
  %product = arith.muli %seconds, %million : !t
  %real = arith.sitofp %product : !t to tensor<4xf64>
  %again = arith.muli %seconds, %million : !t
  %late = arith.cmpi sgt, %again, %million : !t
  return %real, %late : tensor<4xf64>, tensor<4xi1>
}

// CHECK-LABEL: func.func @unreached({{.*}}xi32>{{.*}}) -> tensor<4xi32>
func.func @unreached(%step: !t, %isFar: tensor<4xi1>) -> !t {
  %far = arith.constant dense<2147483647> : !t
  %near = arith.constant dense<1000> : !t
  %distance = arith.select %isFar, %far, %near : tensor<4xi1>, !t
  %sum = arith.addi %distance, %step : !t
  %y = arith.minsi %sum, %near : !t
  return %y : !t
}

// CHECK-LABEL: func.func @modular({{.*}}xi32>) -> tensor<4xi32>
func.func @modular(%x: !t) -> !t {
  %prime = arith.constant dense<2147483647> : !t
  %sum = arith.addi %x, %x : !t
  %y = arith.remsi %sum, %prime : !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {samples = 8, inputs = [
      "@extended:0=dense<2000000000>", "@extended:1=dense<1900000000>",
      "@zero_point:0=dense<5000000>", "@zero_point:1=dense<4000000>",
      "@clamped_cast:0=dense<3.0e9>", "@microseconds:0=dense<3600>",
      "@modular:0=dense<2000000000>",
      "@tosa_readers:0=dense<[1, 2, 3, 4]>", "@unsigned_readers:0=dense<65536>"]
    } : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from i64 to i32 : (!op) -> !op
    }
    transform.yield
  }
}
