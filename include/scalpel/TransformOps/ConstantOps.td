//===- ConstantOps.td - Constant ops -----------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_CONSTANTOPS
#define SCALPEL_TRANSFORMOPS_CONSTANTOPS

include "scalpel/TransformOps/Base.td"

#endif // SCALPEL_TRANSFORMOPS_CONSTANTOPS
