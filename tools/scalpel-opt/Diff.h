//===- Diff.h - What --diff prints ------------------------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_DIFF_H
#define SCALPEL_TOOLS_SCALPELOPT_DIFF_H

#include "ValueNames.h"

namespace mlir::scalpel::opt {

/// The payload as it was, to be compared with what becomes of it.
class Diff {
public:
  /// `payload` was just parsed from `input`.
  Diff(Operation *payload, llvm::MemoryBufferRef input);

  /// Prints a unified diff from then to now.
  LogicalResult print(Operation *payload, bool color, raw_ostream &os);

private:
  std::string render(Operation *payload);

  StringRef label;
  ValueNames names;
  /// What is shown in the place of each large constant.
  DenseMap<Attribute, Attribute> digests;
  std::string before;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_DIFF_H
