//===- Diff.h - What --diff prints ------------------------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_DIFF_H
#define SCALPEL_TOOLS_SCALPELOPT_DIFF_H

#include "ValueNames.h"

namespace mlir::scalpel::opt {

/// The payload as it was, to be compared with what becomes of it.
class Diff {
public:
  explicit Diff(Operation *payload);

  /// Prints a unified diff from then to now, headed by `label`.
  LogicalResult print(Operation *payload, StringRef label, bool color,
                      raw_ostream &os);

private:
  std::string render(Operation *payload);

  ValueNames names;
  /// What is shown in the place of each large constant.
  DenseMap<Attribute, Attribute> digests;
  std::string before;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_DIFF_H
