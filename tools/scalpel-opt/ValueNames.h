//===- ValueNames.h - Names that stay put across a rewrite ------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_VALUENAMES_H
#define SCALPEL_TOOLS_SCALPELOPT_VALUENAMES_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::scalpel::opt {

/// Remembers what each value is called in the input, or else by the printer.
/// The printer numbers values in order, so one erased op would otherwise change
/// every line after it.
class ValueNames {
public:
  ValueNames(Operation *payload, llvm::MemoryBufferRef input);

  /// Gives the copy of each value that is now in `payload` a `NameLoc`: the
  /// name that it had, that of the value it stands in for, or a new one.
  void nameCopies(Operation *payload, const IRMapping &copies) const;

private:
  /// What tells a value from others. The value may since have been erased.
  struct Identity {
    explicit Identity(Value value);

    const void *address;
    const void *location;
    /// The location of the function around it, within which names are unique.
    const void *scope = nullptr;
    /// The name of the defining op, or null for a block argument.
    const void *kind = nullptr;
  };

  SmallVector<std::pair<Identity, std::string>, 0> originals;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_VALUENAMES_H
