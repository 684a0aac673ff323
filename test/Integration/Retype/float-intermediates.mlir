// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// Arguments, results and constants fit f16. Values on the way do not.

!t = tensor<4xf32>

// CHECK-LABEL: func.func @product_of_constants({{.*}}xf16>) -> tensor<4xf32>
func.func @product_of_constants(%x: !t) -> !t {
  %a = arith.constant dense<16.0> : !t
  %b = arith.constant dense<32.0> : !t
  %c = arith.constant dense<256.0> : !t
  %ab = arith.mulf %a, %b : !t
  %abc = arith.mulf %ab, %c : !t
  %y = arith.mulf %x, %abc : !t
  return %y : !t
}

// CHECK-LABEL: func.func @two_masks({{.*}}xf16>) -> tensor<4xf16>
func.func @two_masks(%x: !t) -> !t {
  %mask = arith.constant dense<-4.0e4> : !t
  %once = arith.addf %x, %mask : !t
  %twice = arith.addf %once, %mask : !t
  %empty = tensor.empty() : !t
  %y = linalg.softmax dimension(0) ins(%twice : !t) outs(%empty : !t) -> !t
  return %y : !t
}

// CHECK-LABEL: func.func @below_one({{.*}}xf16>) -> tensor<4xf16>
func.func @below_one(%x: !t) -> !t {
  %almost = arith.constant dense<0.9999999> : !t
  %one = arith.constant dense<1.0> : !t
  %p = arith.minimumf %x, %almost : !t
  %rest = arith.subf %one, %p : !t
  %y = math.log %rest : !t
  return %y : !t
}

// CHECK-LABEL: func.func @schedule({{.*}}xf16>) -> tensor<4xf16>
func.func @schedule(%x: !t) -> !t {
  %alphas = arith.constant dense<[0.9999, 0.999, 0.9, 0.5]> : !t
  %one = arith.constant dense<1.0> : !t
  %variances = arith.subf %one, %alphas : !t
  %deviations = math.sqrt %variances : !t
  %y = arith.divf %x, %deviations : !t
  return %y : !t
}

// CHECK-LABEL: func.func @dequantize({{.*}}xi32>) -> tensor<4xf16>
func.func @dequantize(%sums: tensor<4xi32>) -> !t {
  %scale = arith.constant dense<1.0e-3> : !t
  %real = arith.sitofp %sums : tensor<4xi32> to !t
  %y = arith.mulf %real, %scale : !t
  return %y : !t
}

// CHECK-LABEL: func.func @counted_mean({{.*}}xf16>) -> tensor<f16>
func.func @counted_mean(%x: tensor<?xf32>) -> tensor<f32> {
  %first = arith.constant 0 : index
  %size = tensor.dim %x, %first : tensor<?xf32>
  %whole = arith.index_cast %size : index to i64
  %real = arith.sitofp %whole : i64 to f32
  %count = tensor.from_elements %real : tensor<f32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<?xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %y = arith.divf %sum, %count : tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @reshaped_mean({{.*}}xf16>) -> tensor<2x1xf16>
func.func @reshaped_mean(%x: tensor<2x4096xf32>) -> tensor<2x1xf32> {
  %zero = arith.constant dense<0.0> : tensor<2xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<2x4096xf32>) outs(%zero : tensor<2xf32>) dimensions = [1]
  %column = tensor.expand_shape %sum [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %share = arith.constant dense<2.44e-4> : tensor<2x1xf32>
  %y = arith.mulf %column, %share : tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @scores({{.*}}xf16>) -> tensor<4xf16>
func.func @scores(%bias: !t) -> !t {
  %keys = arith.constant dense<40.0> : tensor<4x64xf32>
  %query = arith.constant dense<30.0> : tensor<64xf32>
  %zero = arith.constant dense<0.0> : !t
  %scores = linalg.matvec ins(%keys, %query : tensor<4x64xf32>, tensor<64xf32>) outs(%zero : !t) -> !t
  %biased = arith.addf %scores, %bias : !t
  %empty = tensor.empty() : !t
  %y = linalg.softmax dimension(0) ins(%biased : !t) outs(%empty : !t) -> !t
  return %y : !t
}

// CHECK-LABEL: func.func @decay({{.*}}xf16>) -> tensor<4xf16>
func.func @decay(%x: !t) -> !t {
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 2000 : index
  %rate = arith.constant dense<0.9993> : !t
  %y = scf.for %i = %first to %end step %step iter_args(%left = %x) -> !t {
    %less = arith.mulf %left, %rate : !t
    scf.yield %less : !t
  }
  return %y : !t
}

// CHECK-LABEL: func.func @rotary({{.*}}xf16>) -> (tensor<4xf16>, tensor<4xi32>)
// CHECK: math.sin
// CHECK: arith.fptosi {{.*}} : tensor<4xf32> to
func.func @rotary(%x: !t) -> (!t, tensor<4xi32>) {
  %positions = arith.constant dense<[4097.0, 8191.0, 3.0, 7777.0]> : !t
  %rates = arith.constant dense<[1.0, 0.7498, 0.3, 0.5623]> : !t
  %angles = arith.mulf %positions, %rates : !t
  %sines = math.sin %angles : !t
  %y = arith.mulf %sines, %x : !t
  %indices = arith.fptosi %positions : !t to tensor<4xi32>
  return %y, %indices : !t, tensor<4xi32>
}

// CHECK-LABEL: func.func @copied_mean({{.*}}xf16>) -> (tensor<f16>, tensor<f16>)
func.func @copied_mean(%x: tensor<2048xf32>) -> (tensor<f32>, tensor<f32>) {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %count = arith.constant dense<2048.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<2048xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %empty = tensor.empty() : tensor<f32>
  %moved = bufferization.materialize_in_destination %sum in %empty : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %copy = bufferization.alloc_tensor() copy(%sum) : tensor<f32>
  %y = arith.divf %moved, %count : tensor<f32>
  %z = arith.divf %copy, %count : tensor<f32>
  return %y, %z : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @variance({{.*}}xf16>) -> tensor<f16>
func.func @variance(%x: tensor<512xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %share = arith.constant dense<0.001953125> : tensor<f32>
  %squares = arith.mulf %x, %x : tensor<512xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<512xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %power = linalg.reduce { arith.addf } ins(%squares : tensor<512xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %mean = arith.mulf %sum, %share : tensor<f32>
  %meanPower = arith.mulf %power, %share : tensor<f32>
  %square = arith.mulf %mean, %mean : tensor<f32>
  %y = arith.subf %meanPower, %square : tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @smoothed_sum({{.*}}xf16>) -> tensor<f16>
func.func @smoothed_sum(%x: tensor<512xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %one = arith.constant dense<1.0> : tensor<f32>
  %share = arith.constant dense<0.001953125> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<512xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %raised = arith.addf %sum, %one : tensor<f32>
  %y = arith.mulf %raised, %share : tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @elapsed({{.*}}xi32>) -> tensor<2x2xf16>
func.func @elapsed(%from: tensor<4xi32>, %to: tensor<4xi32>) -> tensor<2x2xf32> {
  %start = arith.sitofp %from : tensor<4xi32> to !t
  %end = arith.sitofp %to : tensor<4xi32> to !t
  %starts = tensor.expand_shape %start [[0, 1]] output_shape [2, 2] : !t into tensor<2x2xf32>
  %ends = tensor.expand_shape %end [[0, 1]] output_shape [2, 2] : !t into tensor<2x2xf32>
  %y = arith.subf %ends, %starts : tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @random_bits({{.*}}xi32>) -> tensor<4xf16>
func.func @random_bits(%bits: tensor<4xi32>) -> !t {
  %one = arith.constant dense<1.0> : !t
  %real = arith.bitcast %bits : tensor<4xi32> to !t
  %fraction = arith.subf %real, %one : !t
  %y = math.log %fraction : !t
  return %y : !t
}

// CHECK-LABEL: func.func @power({{.*}}xf16>) -> tensor<4xf16>
func.func @power(%steps: !t) -> !t {
  %rate = arith.constant dense<0.9999> : !t
  %y = linalg.map { math.powf } ins(%rate, %steps : !t, !t) outs(%steps : !t)
  return %y : !t
}

// CHECK-LABEL: func.func @four_decimals({{.*}}xf16>) -> tensor<4xf16>
func.func @four_decimals(%x: !t) -> !t {
  %unit = arith.constant dense<1.0e4> : !t
  %scaled = arith.mulf %x, %unit : !t
  %whole = math.roundeven %scaled : !t
  %y = arith.divf %whole, %unit : !t
  return %y : !t
}

// CHECK-LABEL: func.func @to_bf16({{.*}}xf16>) -> tensor<4xbf16>
func.func @to_bf16(%x: !t) -> tensor<4xbf16> {
  %y = tosa.cast %x : (!t) -> tensor<4xbf16>
  return %y : tensor<4xbf16>
}

// CHECK-LABEL: func.func @fused_square({{.*}}xf16>) -> tensor<4xf16>
func.func @fused_square(%x: !t) -> !t {
  %square = math.fma %x, %x, %x : !t
  %y = math.sqrt %square : !t
  return %y : !t
}

// CHECK-LABEL: func.func @fused_mean({{.*}}xf16>) -> tensor<f16>
func.func @fused_mean(%x: tensor<512xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %share = arith.constant dense<0.001953125> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<512xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %y = math.fma %sum, %share, %share : tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @shifted_difference({{.*}}xf16>) -> tensor<4xi32>
func.func @shifted_difference(%x: !t, %origin: !t) -> tensor<4xi32> {
  %half = arith.constant dense<0.5> : !t
  %centre = arith.addf %origin, %half : !t
  %distance = arith.subf %x, %centre : !t
  %y = arith.fptosi %distance : !t to tensor<4xi32>
  return %y : tensor<4xi32>
}

// CHECK-LABEL: func.func @added_and_taken({{.*}}xf16>) -> tensor<4xf16>
func.func @added_and_taken(%x: !t) -> !t {
  %c = arith.constant dense<0.75> : !t
  %sum = arith.addf %c, %x : !t
  %y = arith.subf %sum, %x : !t
  return %y : !t
}

// The sums pass a ReLU and an addition, and fit only once they are scaled.
// CHECK-LABEL: func.func @pooled_block(
func.func @pooled_block(%weights: tensor<4x4xf32>, %x: !t) -> tensor<f32> {
  %zeros = arith.constant dense<0.0> : !t
  %sums = linalg.matvec ins(%weights, %x : tensor<4x4xf32>, !t) outs(%zeros : !t) -> !t
  %active = arith.maximumf %sums, %zeros : !t
  %joined = arith.addf %active, %x : !t
  %scale = arith.constant dense<0.001> : !t
  %scaled = arith.mulf %joined, %scale : !t
  %zero = arith.constant dense<0.0> : tensor<f32>
  %y = linalg.reduce { arith.addf } ins(%scaled : !t) outs(%zero : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 1.0e-2, inputs = [
      "@below_one:0=dense<1.0>", "@dequantize:0=uniform(100000, 200000)",
      "@counted_mean:0=70000 uniform(0, 1)", "@reshaped_mean:0=uniform(50, 100)",
      "@copied_mean:0=uniform(50, 100)", "@variance:0=uniform(200, 400)",
      "@smoothed_sum:0=uniform(200, 400)", "@elapsed:0=dense<100000>",
      "@elapsed:1=dense<103000>", "@random_bits:0=dense<1065353300>",
      "@power:0=dense<16384.0>", "@four_decimals:0=dense<9.25>",
      "@fused_square:0=uniform(300, 400)", "@fused_mean:0=uniform(200, 400)",
      "@shifted_difference:0=dense<2000.0>", "@shifted_difference:1=dense<1500.0>",
      "@pooled_block:0=dense<200.0>", "@pooled_block:1=uniform(100, 200)"]
    } : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to f16 : (!op) -> !op
    }
    transform.yield
  }
}
