//===- ExecutionOps.td - Execution ops ---------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_EXECUTIONOPS
#define SCALPEL_TRANSFORMOPS_EXECUTIONOPS

include "scalpel/TransformOps/Running.td"

def CheckEquivalenceOp : Scalpel_RewriteOp<"check_equivalence",
    [SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary = "Checks that transforms leave what functions compute unchanged";
  let description = [{
    Runs the target functions, applies the region with its argument bound to
    `targets`, runs the functions of the same names on the same inputs, and
    compares their results, the memrefs that they wrote and the numbers that
    they printed. A target that is no function stands for the public functions
    inside it. A private target that a public one calls runs only through that
    caller.

    ```mlir
    %error = transform.check_equivalence %funcs {rtol = 5.0e-3}
        : (!transform.any_op) -> !transform.any_param {
    ^bb0(%f: !transform.any_op):
      %g = transform.retype_function_tensors %f from f32 to f16
          : (!transform.any_op) -> !transform.any_op
    }
    ```

    A function on `tensor<4xf32>` is one on `tensor<4xf16>` afterwards if no
    element moved by more than 0.5% of the largest. Otherwise it is as before,
    and the failure reads:

    ```
    @f differs: result 0 at [2] was 70000 and is inf (seed 0, sample 0)
    ```

    The comparison is exact by default. With `rtol` or `atol`, an element may be
    off by `atol + rtol * m`, where `m` is the largest magnitude in its output,
    or with `per_element` its own. `inputs`, `seed`, `samples` (3 by default),
    `pipeline`, `shared_libs`, `timeout` and `memory_limit` say how to run the
    functions; `docs/execution.md` describes them.

    #### Return modes

    Reads `targets`, and returns the largest absolute error as one `f64`. Fails
    silenceably if a function differs, could not be run or has an output that is
    all NaN, if no function had anything to compare, or if the region fails
    silenceably. The payload is then restored, and handles to ops inside a
    function that had changed are invalid.
  }];

  let arguments = !con((ins TransformHandleTypeInterface:$targets),
                       Scalpel_ToleranceArguments, Scalpel_RunArguments);
  let results = (outs TransformParamTypeInterface:$error);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat =
      "$targets attr-dict `:` functional-type(operands, results) $bodyRegion";
  let hasVerifier = 1;
}

// It declares a write, or it would be dead when only its remark is wanted.
def MeasureRuntimeOp : Scalpel_RewriteOp<"measure_runtime"> {
  let summary = "Measures how long a call of each function takes";
  let description = [{
    Compiles the target functions with LLVM's `-O3` for this machine, warms each
    up, and times at least 5 calls on its first sample. A target that is no
    function stands for the public functions inside it. The payload does not
    change.

    ```mlir
    %seconds = transform.measure_runtime %funcs {inputs = ["64x64"]}
        : (!transform.any_op) -> !transform.any_param
    ```

    A remark on each function gives the spread, and the allocations and copies
    that bufferization left in it and in its callees:

    ```
    @f takes 41.2 us (quartiles 41 us to 41.9 us, 1001 calls); allocations: 2, copies: 1
    ```

    The attributes are those of `transform.check_equivalence`, without the
    tolerance.

    #### Return modes

    Reads `targets`, and returns the median time of each function, in seconds,
    as an `f64`. Fails silenceably if there is no function or one could not be
    run.
  }];

  let arguments = !con((ins TransformHandleTypeInterface:$targets),
                       Scalpel_RunArguments);
  let results = (outs TransformParamTypeInterface:$seconds);
  let assemblyFormat =
      "$targets attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

#endif // SCALPEL_TRANSFORMOPS_EXECUTIONOPS
