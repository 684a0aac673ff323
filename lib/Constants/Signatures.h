//===- Signatures.h - Taking arguments out of functions ---------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_SIGNATURES_H
#define SCALPEL_LIB_CONSTANTS_SIGNATURES_H

#include "scalpel/Support/CallIndex.h"
#include "scalpel/Support/Decision.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::scalpel::constants {

/// Why `function` cannot lose `arguments`, if so.
std::optional<Refusal> checkSignature(FunctionOpInterface function,
                                      const BitVector &arguments,
                                      const CallIndex &index);

/// Takes the operands for such arguments, and their attributes, out of `call`.
void eraseOperands(CallOpInterface call, const BitVector &erased);

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_SIGNATURES_H
