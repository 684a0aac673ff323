// RUN: %interpret %s -o %t
// RUN: FileCheck %s < %t
// RUN: %interpret %t | diff %t -

// Constants that are within the range of bf16, but need more than its digits.

!t = tensor<4xf32>

// CHECK-LABEL: func.func @powers({{.*}}xbf16>) -> (tensor<4xbf16>, tensor<4xbf16>)
func.func @powers(%steps: !t) -> (!t, !t) {
  %kept = arith.constant dense<[0.9993, 0.9987, 0.9971, 0.9951]> : !t
  %y = linalg.map { math.powf } ins(%kept, %steps : !t, !t) outs(%steps : !t)
  %one = arith.constant dense<1.0> : !t
  %lost = arith.constant dense<[0.0007, 0.0013, 0.0029, 0.0049]> : !t
  %left = arith.subf %one, %lost : !t
  %z = math.powf %left, %steps : !t
  return %y, %z : !t, !t
}

// Neither the least nor the greatest element is too close to 1.
// CHECK-LABEL: func.func @schedule({{.*}}xbf16>, {{.*}}) -> tensor<1xbf16>
func.func @schedule(%x: tensor<1xf32>, %step: tensor<i32>) -> tensor<1xf32> {
  %alphas = arith.constant dense<[1.0, 0.9995, 0.9, 0.5]> : !t
  %whole = tensor.extract %step[] : tensor<i32>
  %index = arith.index_cast %whole : i32 to index
  %alpha = tensor.extract_slice %alphas[%index] [1] [1] : !t to tensor<1xf32>
  %one = arith.constant dense<1.0> : tensor<1xf32>
  %variance = arith.subf %one, %alpha : tensor<1xf32>
  %y = arith.divf %x, %variance : tensor<1xf32>
  return %y : tensor<1xf32>
}

// Nothing takes the distance of these from 1.
// CHECK-LABEL: func.func @batch_norm(
// CHECK: arith.constant dense<{{.*}}]> : tensor<4xbf16>
func.func @batch_norm(%x: !t) -> !t {
  %variances = arith.constant dense<[2.0, 0.9995, 0.9, 0.5]> : !t
  %epsilon = arith.constant dense<1.0e-3> : !t
  %raised = arith.addf %variances, %epsilon : !t
  %deviations = math.sqrt %raised : !t
  %y = arith.divf %x, %deviations : !t
  return %y : !t
}

// CHECK-LABEL: func.func @round_by_adding({{.*}}xbf16>) -> (tensor<4xbf16>, tensor<4xbf16>, tensor<4xi32>)
func.func @round_by_adding(%x: !t) -> (!t, !t, tensor<4xi32>) {
  %up = arith.constant dense<8388608.0> : !t
  %down = arith.constant dense<-8388608.0> : !t
  %a = arith.addf %x, %up : !t
  %y = arith.subf %a, %up : !t
  %empty = tensor.empty() : !t
  %b = linalg.map { arith.addf } ins(%up, %x : !t, !t) outs(%empty : !t)
  %z = linalg.map { arith.addf } ins(%b, %down : !t, !t) outs(%empty : !t)
  %c = arith.addf %x, %up : !t
  %bits = arith.bitcast %c : !t to tensor<4xi32>
  return %y, %z, %bits : !t, !t, tensor<4xi32>
}

// The data are rounded, so the constant that they may equal is too.
// CHECK-LABEL: func.func @missing_values({{.*}}xbf16>) -> (tensor<4xbf16>, tensor<4xbf16>)
func.func @missing_values(%x: !t) -> (!t, !t) {
  %missing = arith.constant -999.0 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !t
  %y = linalg.map ins(%x : !t) outs(%empty : !t) (%in: f32, %out: f32) {
    %isMissing = arith.cmpf oeq, %in, %missing : f32
    %bounded = math.erf %in : f32
    %r = arith.select %isMissing, %zero, %bounded : f32
    linalg.yield %r : f32
  }
  %marks = arith.constant dense<-999.0> : !t
  %z = linalg.map ins(%marks, %x : !t, !t) outs(%empty : !t) (%mark: f32, %in: f32, %out: f32) {
    %isPresent = arith.cmpf une, %mark, %in : f32
    %bounded = math.erf %in : f32
    %r = arith.select %isPresent, %bounded, %zero : f32
    linalg.yield %r : f32
  }
  return %y, %z : !t, !t
}

ml_program.global private @angles(dense<2.51> : !t) : !t

// The angles stay wide for the sine, and comparing with them widens nothing.
// CHECK-LABEL: func.func @compare_with_wide(
// CHECK: arith.cmpf oeq, {{.*}} : bf16
// CHECK-NEXT: arith.negf {{.*}} : bf16
func.func @compare_with_wide(%x: !t) -> (!t, !t) {
  %angles = ml_program.global_load_const @angles : !t
  %sines = math.sin %angles : !t
  %empty = tensor.empty() : !t
  %y = linalg.map ins(%angles, %x : !t, !t) outs(%empty : !t) (%angle: f32, %in: f32, %out: f32) {
    %isSame = arith.cmpf oeq, %angle, %in : f32
    %negated = arith.negf %in : f32
    %r = arith.select %isSame, %negated, %in : f32
    linalg.yield %r : f32
  }
  return %sines, %y : !t, !t
}

// Positions are not rounded, so neither is the one that is looked for.
func.func @find_position(%positions: tensor<4xi32>, %x: !t) -> !t {
  %real = arith.sitofp %positions : tensor<4xi32> to !t
  %wanted = arith.constant dense<1001.0> : !t
  %zeros = arith.constant dense<0.0> : !t
  %isWanted = arith.cmpf oeq, %real, %wanted : !t
  %y = arith.select %isWanted, %x, %zeros : tensor<4xi1>, !t
  return %y : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.check_equivalence %funcs {rtol = 2.0e-2, inputs = [
      "@powers:0=dense<512.0>", "@schedule:1=dense<1>",
      "@round_by_adding:0=dense<[3.25, 17.75, 40.0, 9.125]>",
      "@missing_values:0=dense<[0.5, -999.0, 1.0, -1.0]>",
      "@find_position:0=dense<[999, 1000, 1001, 1002]>"]
    } : (!op) -> !transform.any_param {
    ^bb0(%f: !op):
      transform.retype_function_tensors %f from f32 to bf16 : (!op) -> !op
    }
    transform.yield
  }
}
