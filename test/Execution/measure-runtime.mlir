// RUN: %interpret %s --remarks-filter=scalpel -o /dev/null 2>&1 | FileCheck %s

!op = !transform.any_op

// CHECK: @in_place takes {{[0-9.]+ .?s}} (quartiles {{.*}} to {{.*}}, {{[0-9]+}} calls); allocations: 0, copies: 0
func.func @in_place(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %y = tensor.insert %v into %x[%c0] : tensor<?xf32>
  return %y : tensor<?xf32>
}

func.func private @keeps_both(%x: tensor<?xf32>, %v: f32) -> (tensor<?xf32>, f32) {
  %c0 = arith.constant 0 : index
  %y = tensor.insert %v into %x[%c0] : tensor<?xf32>
  %old = tensor.extract %x[%c0] : tensor<?xf32>
  return %y, %old : tensor<?xf32>, f32
}

// CHECK: @copies_in_callee takes {{.*}}; allocations: 1, copies: 1
func.func @copies_in_callee(%x: tensor<?xf32>, %v: f32) -> (tensor<?xf32>, f32) {
  %y, %old = call @keeps_both(%x, %v) : (tensor<?xf32>, f32) -> (tensor<?xf32>, f32)
  return %y, %old : tensor<?xf32>, f32
}

// A sleep of 2 ms never takes less, whatever else the machine does.
// CHECK: @sleeps takes {{([2-9]|[0-9][0-9]+)(\.[0-9]+)?}} ms
func.func private @usleep(i32) -> i32
func.func @sleeps() {
  %time = arith.constant 2000 : i32
  %status = call @usleep(%time) : (i32) -> i32
  return
}

// CHECK: remark: {{[^,]+}} : f64, {{[^,]+}} : f64, {{0\.0|.*e-0[1-3]}}{{[^,]*}} : f64{{$}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %seconds = transform.measure_runtime %root {inputs = ["100"]} : (!op) -> !transform.any_param
    transform.debug.emit_param_as_remark %seconds : !transform.any_param
    transform.yield
  }
}
