//===- CastOps.td - Cast ops -------------------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_CASTOPS
#define SCALPEL_TRANSFORMOPS_CASTOPS

include "scalpel/TransformOps/Base.td"

#endif // SCALPEL_TRANSFORMOPS_CASTOPS
