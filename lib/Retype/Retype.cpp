//===- Retype.cpp - Changing a function's element type --------------------===//

#include "scalpel/Retype/Retype.h"

using namespace mlir;
using namespace mlir::scalpel;

RetypeResult scalpel::retypeFunctionTensors(RewriterBase &rewriter,
                                            ArrayRef<Operation *> functions,
                                            const RetypeOptions &options,
                                            Report &report) {
  return {{}, {{rewriter.getUnknownLoc(), Refusal("not implemented yet")}}};
}
