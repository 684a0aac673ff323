//===- ExecutionOps.td - Execution ops ---------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_EXECUTIONOPS
#define SCALPEL_TRANSFORMOPS_EXECUTIONOPS

include "scalpel/TransformOps/Base.td"

#endif // SCALPEL_TRANSFORMOPS_EXECUTIONOPS
