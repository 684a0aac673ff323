//===- Entry.h - Running and timing a compiled function ---------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_ENTRY_H
#define SCALPEL_LIB_EXECUTION_ENTRY_H

#include "Jit.h"
#include "Signature.h"
#include "scalpel/Execution/Experiment.h"

namespace mlir::scalpel::execution {

/// A global that the function may write.
struct Global {
  std::string name;
  Array contents;
  void *address = nullptr;
};

/// A task on its way to being called.
struct Entry {
  std::string name, entryName;
  Signature signature;
  std::vector<Global> globals = {};
  bool readsClock = false;
  Timing timing = {};
  Jit::Function code = nullptr;
};

/// Calls `entry` once, and sends what it leaves behind.
void runSample(Entry &entry, ArrayRef<Array> inputs, bool leavesGaps);

/// Calls `entry` many times, and sends its timing.
void timeSample(Entry &entry, ArrayRef<Array> inputs);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_ENTRY_H
