//===- ConstantOps.td - Constant ops -----------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_CONSTANTOPS
#define SCALPEL_TRANSFORMOPS_CONSTANTOPS

include "scalpel/TransformOps/Base.td"
include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"

def GetConstantValueOp
    : Scalpel_TransformOp<"get_constant_value", [MatchOpInterface]> {
  let summary = "Gives the constant that each value always has, as a parameter";
  let description = [{
    Follows each value back to its constant: from arguments to all call sites,
    from results into callees, and through branches, regions, immutable
    globals, casts, reshapes, slices and fills. It never changes the payload,
    and a matcher can use it.

    ```mlir
    func.func private @norm(%x: tensor<4xf32>, %eps: tensor<4xf32>) -> tensor<4xf32> {
      %0 = arith.addf %x, %eps : tensor<4xf32>
      return %0 : tensor<4xf32>
    }
    func.func @forward(%x: tensor<4xf32>) -> tensor<4xf32> {
      %eps = arith.constant dense<1.0e-3> : tensor<4xf32>
      %0 = call @norm(%x, %eps) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
      return %0 : tensor<4xf32>
    }
    ```

    With `%add` a handle to the `arith.addf`:

    ```mlir
    %eps = transform.get_operand %add[1] : (!transform.any_op) -> !transform.any_value
    // dense<1.0e-3> : tensor<4xf32>
    %all = transform.get_constant_value %eps : (!transform.any_value) -> !transform.any_param
    // 1.0e-3 : f32
    %one = transform.get_constant_value %eps {index = [0]}
        : (!transform.any_value) -> !transform.any_param
    ```

    `index` selects one element. A public or address-taken function may have
    callers that cannot be seen, so its arguments have no constant unless
    `closed_world` says that all its callers are in the module.

    #### Return modes

    Reads `values`, and gives one parameter for each of them, in order. Fails
    silenceably if a value has no single constant, with a note at each call
    that disagrees or at the op where the trail ends, and if `index` is out of
    range or of the wrong rank.
  }];

  let arguments = (ins TransformValueHandleTypeInterface:$values,
                       OptionalAttr<I64ArrayAttr>:$index,
                       UnitAttr:$closed_world);
  let results = (outs TransformParamTypeInterface:$constants);
  let assemblyFormat =
      "$values attr-dict `:` functional-type(operands, results)";
}

def PropagateCallConstantsOp
    : Scalpel_SiteRewriteOp<"propagate_call_constants"> {
  let summary = "Puts the constants that arrive through calls into functions";
  let description = [{
    In each target function, replaces the arguments and call results that
    `get_constant_value` finds constant by constant ops. It then removes those
    arguments from the signature and from every call. A target that is no
    function stands for the functions inside it.

    ```mlir
    func.func private @scale(%x: f32, %k: f32) -> f32 {
      %0 = arith.mulf %x, %k : f32
      return %0 : f32
    }
    func.func @forward(%x: f32) -> f32 {
      %k = arith.constant 2.0 : f32
      %0 = call @scale(%x, %k) : (f32, f32) -> f32
      return %0 : f32
    }
    ```

    becomes

    ```mlir
    func.func private @scale(%x: f32) -> f32 {
      %k = arith.constant 2.0 : f32
      %0 = arith.mulf %x, %k : f32
      return %0 : f32
    }
    func.func @forward(%x: f32) -> f32 {
      %0 = call @scale(%x) : (f32) -> f32
      return %0 : f32
    }
    ```

    With `specialize`, calls that disagree get one copy of the function for
    each distinct set of constants. A function with more than `max_clones` sets
    is not specialized. `closed_world` is as for `get_constant_value`.

    Public and address-taken functions keep their signatures, and no call is
    erased. Weights are shared: a `dense_resource` is referred to again, while
    buffers and other data of more than 1024 elements stay arguments.

    #### Return modes

    Reads `targets`, and returns the targets in which a constant was placed or
    an argument removed, followed by the clones. A handle to a removed argument
    then holds its constant. Fails silenceably if a target function is the
    payload root, whose callers are out of reach, and with `require_change` if
    nothing changed.
  }];

  let arguments = (ins TransformHandleTypeInterface:$targets,
                       UnitAttr:$specialize,
                       DefaultValuedOptionalAttr<
                           ConfinedAttr<I64Attr, [IntPositive]>, "16">:$max_clones,
                       UnitAttr:$closed_world,
                       UnitAttr:$require_change);
}

#endif // SCALPEL_TRANSFORMOPS_CONSTANTOPS
