//===- BufferGuards.h - Steering around faults of bufferization -*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_BUFFERGUARDS_H
#define SCALPEL_LIB_EXECUTION_BUFFERGUARDS_H

#include "mlir/Pass/Pass.h"

namespace mlir::scalpel::execution {

/// Rewrites what upstream would bufferize wrongly. It has to run just before.
std::unique_ptr<Pass> createGuardBuffersPass();

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_BUFFERGUARDS_H
