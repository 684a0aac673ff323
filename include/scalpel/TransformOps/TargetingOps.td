//===- TargetingOps.td - Targeting ops ---------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_TARGETINGOPS
#define SCALPEL_TRANSFORMOPS_TARGETINGOPS

include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/IR/RegionKindInterface.td"
include "scalpel/TransformOps/Base.td"

def ApplyPatternsAtOp
    : Scalpel_RewriteOp<"apply_patterns_at", GraphRegionNoTerminator.traits> {
  let summary = "Applies pattern sets with exactly the given ops as roots";
  let description = [{
    Tries the pattern sets in its body with the ops of `targets` as roots, and
    then with the ops that those rewrites create, until none applies. Any set
    that `transform.apply_patterns` takes will do. With `nested`, the ops inside
    the targets are roots too. The script itself is never a root.

    It folds only an identity that a pattern replaces, and hoists no constants.
    Beyond what the patterns erase, it erases only the producers that a rewrite
    left without users.

    ```mlir
    %changed = transform.apply_patterns_at %second {
      transform.apply_patterns.canonicalization
    } : (!transform.any_op) -> !transform.any_op
    ```

    With `%second` holding the second op of

    ```mlir
    %a = tensor.empty(%c4) : tensor<?xf32>
    %b = tensor.empty(%c4) : tensor<?xf32>
    ```

    the payload becomes

    ```mlir
    %a = tensor.empty(%c4) : tensor<?xf32>
    %0 = tensor.empty() : tensor<4xf32>
    %b = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
    ```

    A passed remark names the pattern of each rewrite. A root that no pattern
    rewrote gets a missed remark with each pattern that was tried and the reason
    that it gave.

    #### Return modes

    Reads `targets`, and returns the roots that were rewritten in place and the
    created ops that still exist. With `require_change`, fails silenceably if
    nothing changed. Fails definitely, naming the patterns that still apply, if
    more than `max_rewrites` (100,000 by default) follow from one root.
  }];

  let arguments = (ins
      TransformHandleTypeInterface:$targets,
      UnitAttr:$nested,
      UnitAttr:$require_change,
      OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$max_rewrites);
  let results = (outs TransformHandleTypeInterface:$changed);
  let regions = (region MaxSizedRegion<1>:$patterns);
  let assemblyFormat =
      "$targets $patterns attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def SourceCoordinateAttr
    : ConfinedAttr<I64Attr, [IntPositive, IntMaxValue<4294967295>]>;

def MatchLocationOp : Scalpel_TransformOp<"match_location", [MatchOpInterface]> {
  let summary = "Selects ops by their position in the source";
  let description = [{
    Returns the ops in `scope`, those of `scope` included, whose location starts
    on `line`, and at `column` and in `file` if those are given. It looks through
    fused, named and call-site locations. The column is the one that diagnostics
    print: that of the op's name. `file` may leave out leading directories.

    ```mlir
    %ops = transform.match_location %root {line = 2}
        : (!transform.any_op) -> !transform.any_op
    ```

    selects the `arith.addf` of

    ```mlir
    func.func @double(%x: f32) -> f32 {
      %y = arith.addf %x, %x : f32
      return %y : f32
    }
    ```

    #### Return modes

    Reads `scope`, and returns each matching op once, in program order. Ops of
    the script never match. If no op matches, the result is empty and there is a
    missed remark. It never fails.
  }];

  let arguments = (ins TransformHandleTypeInterface:$scope,
                       SourceCoordinateAttr:$line,
                       OptionalAttr<SourceCoordinateAttr>:$column,
                       OptionalAttr<StrAttr>:$file);
  let results = (outs TransformHandleTypeInterface:$matched);
  let assemblyFormat =
      "$scope attr-dict `:` functional-type(operands, results)";
}

#endif // SCALPEL_TRANSFORMOPS_TARGETINGOPS
