//===- RetypeOps.td - Retype ops ---------------------------*- tablegen -*-===//

#ifndef SCALPEL_TRANSFORMOPS_RETYPEOPS
#define SCALPEL_TRANSFORMOPS_RETYPEOPS

include "scalpel/TransformOps/Base.td"

#endif // SCALPEL_TRANSFORMOPS_RETYPEOPS
