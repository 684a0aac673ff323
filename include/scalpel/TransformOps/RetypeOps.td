//===- RetypeOps.td - Retype ops ---------------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_RETYPEOPS
#define SCALPEL_TRANSFORMOPS_RETYPEOPS

include "mlir/IR/BuiltinAttributes.td"
include "scalpel/TransformOps/Base.td"

def RetypeFunctionTensorsOp : Scalpel_RewriteOp<"retype_function_tensors"> {
  let summary = "Changes the element type of a function's tensors";
  let description = [{
    Changes the element type `from` to `to` in the signature, the body and the
    constants of each function in `functions`. Other element types stay. Callers
    and callees outside the handle keep their types, and convert at the call.

    ```mlir
    %retyped = transform.retype_function_tensors %funcs from f32 to f16
        : (!transform.any_op) -> !transform.any_op
    ```

    turns

    ```mlir
    func.func @scale(%x: tensor<2xf32>) -> tensor<2xf32> {
      %w = arith.constant dense<[0.5, 2.0]> : tensor<2xf32>
      %y = arith.mulf %x, %w : tensor<2xf32>
      return %y : tensor<2xf32>
    }
    ```

    into

    ```mlir
    func.func @scale(%x: tensor<2xf16>) -> tensor<2xf16> {
      %w = arith.constant dense<[0.5, 2.0]> : tensor<2xf16>
      %y = arith.mulf %x, %w : tensor<2xf16>
      return %y : tensor<2xf16>
    }
    ```

    Accumulators, range-sensitive math and constants that do not fit stay in the
    wider type. From a float to an integer type, an integer `q` stands for
    `scale * (q - zero_point)`. Each value gets its own scale and zero point
    from the ranges that `transform.calibrate_ranges` recorded, and matmuls and
    convolutions run on integers.

    | Control | Effect |
    |---|---|
    | `except %ops` | These ops, and the ops inside them, keep the old type. |
    | `scale`, `zero_point` | Used for all values but weights, in place of recorded ranges. |
    | `generic_ops = ["npu.add"]` | These ops accept any element type. |
    | `keep_signature` | Retypes only the body. |
    | `keep_body` | Retypes only the signature. |
    | `follow_calls` | Retypes the callees too, cloning one that others can call. |
    | `narrow_accumulators` | Accumulates in the new type. |
    | `narrow_loops` | Also retypes a loop that might then never reach its tolerance. |

    #### Return modes

    Reads its handles and does not consume them. Returns the functions, followed
    by the callees that `follow_calls` took in.

    Fails silenceably, with the payload as it was, if a target is no function,
    if a value has to be converted and has neither a scale nor a usable recorded
    range, or if a signature would change while its callers are out of reach:
    outside the op that the interpreter runs on, or outside the copy that
    `transform.alternatives` made.
  }];

  let arguments = (ins TransformHandleTypeInterface:$functions,
                       Optional<TransformHandleTypeInterface>:$except,
                       TypeAttr:$from,
                       TypeAttr:$to,
                       OptionalAttr<Builtin_FloatAttr>:$scale,
                       OptionalAttr<I64Attr>:$zero_point,
                       OptionalAttr<StrArrayAttr>:$generic_ops,
                       UnitAttr:$keep_signature,
                       UnitAttr:$keep_body,
                       UnitAttr:$follow_calls,
                       UnitAttr:$narrow_accumulators,
                       UnitAttr:$narrow_loops);
  let results = (outs TransformHandleTypeInterface:$retyped);
  let assemblyFormat = [{
    $functions `from` $from `to` $to (`except` $except^)? attr-dict
    `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

#endif // SCALPEL_TRANSFORMOPS_RETYPEOPS
