// Each sequence applies rewrites under a check.
!op = !transform.any_op
!param = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @exact(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root : (!op) -> !param {
    ^bb0(%all: !op):
      %matmuls = transform.structured.match ops{["linalg.matmul"]} in %all : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %matmuls tile_sizes [0, 2] : (!op) -> (!op, !op)
      %twice, %inner = transform.structured.tile_using_for %tiled tile_sizes [0, 1] : (!op) -> (!op, !op)
      %merged = transform.merge_consecutive_slices %all : (!op) -> !op
      %folded = transform.fold_cast_expand %all : (!op) -> !op
      %specialized = transform.propagate_call_constants %all {specialize} : (!op) -> !op
    }
    transform.yield
  }

  transform.named_sequence @f16(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root {rtol = 5.0e-3} : (!op) -> !param {
    ^bb0(%all: !op):
      %funcs = transform.structured.match ops{["func.func"]} in %all : (!op) -> !op
      %retyped = transform.retype_function_tensors %funcs from f32 to f16 : (!op) -> !op
    }
    transform.yield
  }

  transform.named_sequence @too_tight(%root: !op {transform.readonly}) {
    %error = transform.check_equivalence %root {rtol = 1.0e-5} : (!op) -> !param {
    ^bb0(%all: !op):
      %funcs = transform.structured.match ops{["func.func"]} in %all : (!op) -> !op
      %retyped = transform.retype_function_tensors %funcs from f32 to f16 : (!op) -> !op
    }
    transform.yield
  }

  transform.named_sequence @too_tight_and_ignored(%root: !op {transform.readonly}) {
    transform.include @too_tight failures(suppress) (%root) : (!op) -> ()
    transform.yield
  }
}
