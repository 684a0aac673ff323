//===- Worker.h - Lowering and calling functions in a child -----*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_WORKER_H
#define SCALPEL_LIB_EXECUTION_WORKER_H

#include "Jit.h"
#include "scalpel/Execution/Experiment.h"

namespace mlir::scalpel::execution {

/// A function to run, and where the parent keeps its outcome.
struct Task {
  func::FuncOp function;
  ArrayRef<std::vector<Array>> samples;
  bool leavesGaps;
  Run *run;
};

/// What the tasks of one module share.
struct Job {
  bool isTimed() const { return purpose == Jit::Purpose::Timing; }

  const SymbolTable &symbols;
  const RunOptions &options;
  Jit::Purpose purpose;
  Experiment::Edit edit;
};

/// The body of a child process: lowers the tasks together, runs them in order,
/// and sends the messages of Messages.h.
void work(const Job &job, ArrayRef<Task> tasks);

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_WORKER_H
