// RUN: %interpret %s --test-transform-dialect-erase-schedule --remarks-filter=scalpel 2> %t | %execute | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// WHY: argument #0 stays f32: a loop carries a sum through it

!t = tensor<2xf32>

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

// The same by branches, and by recursion on the way in and on the way out.
func.func private @add_once(%sum: !t, %term: !t) -> !t attributes {retype} {
  %next = arith.addf %sum, %term : !t
  return %next : !t
}

func.func @count_by_branches(%term: !t, %n: i32) -> !t attributes {retype} {
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%term, %c1 : !t, i32)
^loop(%sum: !t, %i: i32):
  %done = arith.cmpi eq, %i, %n : i32
  cf.cond_br %done, ^end, ^step
^step:
  %next = call @add_once(%sum, %term) : (!t, !t) -> !t
  %j = arith.addi %i, %c1 : i32
  cf.br ^loop(%next, %j : !t, i32)
^end:
  return %sum : !t
}

func.func private @add_wide(%sum: !t, %term: !t) -> !t {
  %next = arith.addf %sum, %term : !t
  return %next : !t
}

func.func @count_by_recursion(%in: !t, %term: !t, %n: i32) -> (!t, !t) attributes {retype} {
  %c1 = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %c1 : i32
  cf.cond_br %done, ^end, ^step
^step:
  %next = call @add_wide(%in, %term) : (!t, !t) -> !t
  %rest = arith.subi %n, %c1 : i32
  %last, %below = call @count_by_recursion(%next, %term, %rest) : (!t, !t, i32) -> (!t, !t)
  %out = arith.addf %below, %term : !t
  return %last, %out : !t, !t
^end:
  return %in, %term : !t, !t
}

// The sum can be a contraction's.
func.func private @add_product(%sum: !t, %v: !t) -> !t attributes {retype} {
  %halves = arith.constant dense<0.5> : tensor<2x2xf32>
  %next = linalg.matvec ins(%halves, %v : tensor<2x2xf32>, !t) outs(%sum : !t) -> !t
  return %next : !t
}

func.func @count_products(%term: !t, %n: i32) -> !t attributes {retype} {
  %c1 = arith.constant 1 : i32
  %start = arith.constant dense<1.0> : !t
  %total = scf.for %i = %c1 to %n step %c1 iter_args(%sum = %start) -> !t : i32 {
    %next = func.call @add_product(%sum, %term) : (!t, !t) -> !t
    scf.yield %next : !t
  }
  return %total : !t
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
  %n = arith.constant 4096 : i32
  %branched = call @count_by_branches(%ones, %n) : (!t, i32) -> !t
  %in, %out = call @count_by_recursion(%ones, %ones, %n) : (!t, !t, i32) -> (!t, !t)
  // CHECK-NEXT: 4096
  call @print(%branched) : (!t) -> ()
  // CHECK-NEXT: 4096
  call @print(%in) : (!t) -> ()
  // CHECK-NEXT: 4096
  call @print(%out) : (!t) -> ()
  %products = call @count_products(%ones, %n) : (!t, i32) -> !t
  // CHECK-NEXT: 4096
  call @print(%products) : (!t) -> ()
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
