//===- PrecisionOps.td - Precision ops ---------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_PRECISIONOPS
#define SCALPEL_TRANSFORMOPS_PRECISIONOPS

include "scalpel/TransformOps/Running.td"

def CalibrateRangesOp : Scalpel_RewriteOp<"calibrate_ranges"> {
  let summary = "Records the range of each float tensor on sample inputs";
  let description = [{
    Runs the target functions, and records the least and the greatest element of
    each float tensor in them and in their callees as `scalpel.range`, in place
    of any earlier one. Retyping to an integer type takes its scales from these,
    so the floats that it leaves in a function are not calibrated again.
    A target that is no function stands for the public functions inside it.

    ```mlir
    %calibrated = transform.calibrate_ranges %funcs {inputs = ["images.npy"]}
        : (!transform.any_op) -> !transform.any_op
    ```

    turns

    ```mlir
    func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
      %y = arith.mulf %x, %x : tensor<2xf32>
    ```

    into

    ```mlir
    func.func @f(%x: tensor<2xf32> {scalpel.range = [-3.0, 2.0]}) -> tensor<2xf32> {
      %y = arith.mulf %x, %x {scalpel.range = [0.25, 9.0]} : tensor<2xf32>
    ```

    The attributes are those of `transform.measure_runtime`. `samples` is 256 by
    default, and `seed` is 1, so that a later check draws other inputs.

    #### Return modes

    Reads `targets`, and returns the functions followed by their callees that
    hold float tensors. Fails silenceably, with the payload as it was, if there
    is no function or one could not be run.
  }];

  let arguments = !con((ins TransformHandleTypeInterface:$targets),
                       Scalpel_RunArguments);
  let results = (outs TransformHandleTypeInterface:$calibrated);
  let assemblyFormat =
      "$targets attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def RetypeWithinToleranceOp : Scalpel_RewriteOp<"retype_within_tolerance"> {
  let summary = "Retypes as much of a function as a tolerance allows";
  let description = [{
    Applies `transform.retype_function_tensors` to the target functions, except
    for the ops that have to keep the old type for the outputs to stay within
    `rtol` and `atol`. It finds each by bisection on half of the samples, and
    confirms the result on the other half. A target that is no function stands
    for the public functions inside it. An integer type needs the ranges of
    `transform.calibrate_ranges`.

    ```mlir
    %kept = transform.retype_within_tolerance %funcs from f32 to f16
        {rtol = 1.0e-2} : (!transform.any_op) -> !transform.any_op
    ```

    turns

    ```mlir
    %big = arith.addf %x, %thousand : tensor<8xf32>
    %back = arith.subf %big, %thousand : tensor<8xf32>
    %y = arith.negf %z : tensor<8xf32>
    ```

    into

    ```mlir
    %wide = arith.extf %x : tensor<8xf16> to tensor<8xf32>
    %big = arith.addf %wide, %thousand {scalpel.kept} : tensor<8xf32>
    %back = arith.subf %big, %thousand {scalpel.kept} : tensor<8xf32>
    %narrow = arith.truncf %back : tensor<8xf32> to tensor<8xf16>
    %y = arith.negf %z : tensor<8xf16>
    ```

    A remark on each kept op gives its share of the error. Ops marked
    `scalpel.kept` are kept without a trial. The attributes are those of
    `transform.check_equivalence`, with 16 `samples` by default.

    #### Return modes

    Reads `targets`, and returns the kept ops. Fails silenceably, with the
    payload as it was, if a function could not be run, if there is only one
    sample, or if changing the signature alone exceeds the tolerance.
  }];

  let arguments = !con((ins TransformHandleTypeInterface:$targets,
                            TypeAttr:$from, TypeAttr:$to),
                       Scalpel_ToleranceArguments, Scalpel_RunArguments);
  let results = (outs TransformHandleTypeInterface:$kept);
  let assemblyFormat = [{
    $targets `from` $from `to` $to attr-dict
    `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

#endif // SCALPEL_TRANSFORMOPS_PRECISIONOPS
