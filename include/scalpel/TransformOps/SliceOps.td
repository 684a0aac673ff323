//===- SliceOps.td - Slice ops -----------------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_SLICEOPS
#define SCALPEL_TRANSFORMOPS_SLICEOPS

include "scalpel/TransformOps/Base.td"

#endif // SCALPEL_TRANSFORMOPS_SLICEOPS
