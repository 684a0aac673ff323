// RUN: %interpret %s --test-transform-dialect-erase-schedule --remarks-filter=scalpel 2> %t | %execute | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// WHY: an argument or a result stays f32: a loop carries a sum through it

func.func private @add(%sum: tensor<2xf32>, %term: tensor<2xf32>) -> tensor<2xf32> attributes {retype} {
  %next = arith.addf %sum, %term : tensor<2xf32>
  return %next : tensor<2xf32>
}

func.func private @step(%sum: tensor<2xf32>, %term: tensor<2xf32>) -> tensor<2xf32> attributes {retype} {
  %next = call @add(%sum, %term) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %next : tensor<2xf32>
}

// An f16 sum of ones stops at 2048.
func.func @count(%term: tensor<2xf32>) -> tensor<2xf32> attributes {retype} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4096 : index
  %zero = arith.constant dense<0.0> : tensor<2xf32>
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> tensor<2xf32> {
    %next = func.call @step(%sum, %term) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %total : tensor<2xf32>
}

// Each table fits f16, and neither their sum nor their product does.
func.func @tables(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) attributes {retype} {
  %a = arith.constant dense<[40000.0, 1.0]> : tensor<2xf32>
  %b = arith.constant dense<[-40000.0, 2.0]> : tensor<2xf32>
  %difference = arith.subf %a, %b : tensor<2xf32>
  %c = arith.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %product = arith.mulf %a, %c : tensor<2xf32>
  %y = arith.mulf %x, %difference : tensor<2xf32>
  %z = arith.mulf %x, %product : tensor<2xf32>
  return %y, %z : tensor<2xf32>, tensor<2xf32>
}

func.func @print(%t: tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %t[%c0] : tensor<2xf32>
  vector.print %first : f32
  return
}

func.func @main() {
  %ones = arith.constant dense<1.0> : tensor<2xf32>
  %total = call @count(%ones) : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: 4096
  call @print(%total) : (tensor<2xf32>) -> ()
  %quarters = arith.constant dense<0.25> : tensor<2xf32>
  %y, %z = call @tables(%quarters) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  // CHECK-NEXT: 20000
  call @print(%y) : (tensor<2xf32>) -> ()
  // CHECK-NEXT: 20000
  call @print(%z) : (tensor<2xf32>) -> ()
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match attributes {retype} in %root : (!op) -> !op
    transform.retype_function_tensors %functions from f32 to f16 : (!op) -> !op
    transform.yield
  }
}
