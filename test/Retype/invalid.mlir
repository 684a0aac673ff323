// RUN: %opt %s --split-input-file --verify-diagnostics

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{expects two different types, but both are f32}}
  transform.retype_function_tensors %f from f32 to f32 : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{expects the element types f16, bf16, f32, f64, i8, i16, i32 or i64, but got index}}
  transform.retype_function_tensors %f from f32 to index : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{but got tensor<2xf32>}}
  transform.retype_function_tensors %f from tensor<2xf32> to f16 : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{cannot retype integers to floats}}
  transform.retype_function_tensors %f from i8 to f32 : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{cannot retype floats to integers of more than 32 bits}}
  transform.retype_function_tensors %f from f32 to i64 : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{has nothing to retype}}
  transform.retype_function_tensors %f from f32 to f16 {keep_signature, keep_body} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{cannot accumulate in i8}}
  transform.retype_function_tensors %f from f32 to i8 {narrow_accumulators} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{takes a 'scale' only from a float to an integer type}}
  transform.retype_function_tensors %f from f32 to f16 {scale = 0.5} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{expects a positive 'scale'}}
  transform.retype_function_tensors %f from f32 to i8 {scale = 0.0} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{expects a 'zero_point' that fits i8, but got 128}}
  transform.retype_function_tensors %f from f32 to i8 {scale = 1.0, zero_point = 128} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{takes a 'zero_point' only with a 'scale'}}
  transform.retype_function_tensors %f from f32 to i8 {zero_point = 1} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{has no option 'keep_signatures'}}
  transform.retype_function_tensors %f from f32 to f16 {keep_signatures} : (!transform.any_op) -> !transform.any_op
}
