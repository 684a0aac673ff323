//===- TargetingOps.td - Targeting ops ---------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_TARGETINGOPS
#define SCALPEL_TRANSFORMOPS_TARGETINGOPS

include "scalpel/TransformOps/Base.td"

#endif // SCALPEL_TRANSFORMOPS_TARGETINGOPS
