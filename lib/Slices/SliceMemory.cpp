//===- SliceMemory.cpp - What merging keeps between calls -----------------===//

#include "scalpel/Slices/SliceMemory.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Up to this many uses, looking at them again is cheap.
static constexpr size_t kFewUses = 256;

std::optional<bool> SliceMemory::isWritten(Value tensor) {
  std::lock_guard<std::mutex> lock(mutex);
  auto known = written.find({tensor, tensor.getType(), tensor.getLoc()});
  if (known == written.end())
    return std::nullopt;
  return known->second;
}

void SliceMemory::noteWritten(Value tensor, size_t uses, bool isWritten) {
  if (uses <= (isWritten ? maxWrittenUses : kFewUses))
    return;
  std::lock_guard<std::mutex> lock(mutex);
  written[{tensor, tensor.getType(), tensor.getLoc()}] = isWritten;
}
