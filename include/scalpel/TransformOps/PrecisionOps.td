//===- PrecisionOps.td - Precision ops ---------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_PRECISIONOPS
#define SCALPEL_TRANSFORMOPS_PRECISIONOPS

include "scalpel/TransformOps/Base.td"

#endif // SCALPEL_TRANSFORMOPS_PRECISIONOPS
