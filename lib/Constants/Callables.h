//===- Callables.h - Facts about functions ----------------------*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_CALLABLES_H
#define SCALPEL_LIB_CONSTANTS_CALLABLES_H

#include "scalpel/Support/Decision.h"

#include "mlir/Interfaces/CallInterfaces.h"

#include <string>

namespace mlir::scalpel::constants {

/// The callable that has `value` as an argument, or null.
CallableOpInterface getCallableOfArgument(Value value);

/// Whether `callable` takes more operands than it has arguments.
bool isVariadic(Operation *callable);

/// Whether `op` is a musttail call. Its callee must have the signature of its
/// caller, and that must return its result.
bool isForcedTailCall(Operation *op);

/// "@name" for a symbol, and the quoted op name otherwise.
std::string describeCallable(Operation *callable);

/// Whether the linker may choose another definition, with other results.
bool isReplaceable(Operation *callable);

/// Why no clone can stand in for `callable`, if that is so.
std::optional<Refusal> checkClonable(Operation *callable, bool closedWorld);

/// Gives `clone` a linkage and debug information of its own, as LLVM needs.
void makeLocalToFile(Operation *clone);

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_CALLABLES_H
