//===- PatternMemory.cpp - What a pattern keeps between roots -------------===//

#include "PatternMemory.h"

using namespace mlir;
using namespace mlir::scalpel::slices;

std::optional<bool> PatternMemory::isWritten(Value tensor) {
  std::lock_guard<std::mutex> lock(mutex);
  auto known = written.find({tensor, tensor.getType(), tensor.getLoc()});
  if (known == written.end())
    return std::nullopt;
  return known->second;
}

void PatternMemory::noteWritten(Value tensor, bool isWritten) {
  std::lock_guard<std::mutex> lock(mutex);
  written[{tensor, tensor.getType(), tensor.getLoc()}] = isWritten;
}
