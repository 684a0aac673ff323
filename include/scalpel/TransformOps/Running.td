//===- Running.td - Attributes of ops that run payloads ----*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_RUNNING
#define SCALPEL_TRANSFORMOPS_RUNNING

include "scalpel/TransformOps/Base.td"

def Scalpel_NumberAttr : AnyAttrOf<[F64Attr, I64Attr], "number">;

// docs/execution.md describes these attributes.
defvar Scalpel_RunArguments = (ins
    OptionalAttr<ArrayAttr>:$inputs,
    OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>:$seed,
    OptionalAttr<ConfinedAttr<I64Attr,
                              [IntPositive, IntMaxValue<1000000>]>>:$samples,
    OptionalAttr<StrAttr>:$pipeline,
    OptionalAttr<StrArrayAttr>:$shared_libs,
    OptionalAttr<Scalpel_NumberAttr>:$timeout,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$memory_limit);

defvar Scalpel_ToleranceArguments = (ins
    OptionalAttr<Scalpel_NumberAttr>:$rtol,
    OptionalAttr<Scalpel_NumberAttr>:$atol,
    UnitAttr:$per_element);

#endif // SCALPEL_TRANSFORMOPS_RUNNING
