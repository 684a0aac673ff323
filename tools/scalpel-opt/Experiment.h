//===- Experiment.h - Scalpel's options as a pass pipeline ------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_EXPERIMENT_H
#define SCALPEL_TOOLS_SCALPELOPT_EXPERIMENT_H

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::scalpel {

class ScriptLibrary;

/// What the command line asks for, beyond what `mlir-opt` does.
struct Experiment {
  /// Puts the scripts, and the steps that watch them, around the passes that
  /// are in `pm`. Runs once for each piece of a split input.
  LogicalResult extendPipeline(PassManager &pm, const ScriptLibrary &library,
                               raw_ostream &diffStream) const;

  std::string inputName;
  SmallVector<std::unique_ptr<llvm::MemoryBuffer>> scripts;
  bool passesComeFirst = false;
  bool explain = false;
  bool diff = false;
  bool color = false;
};

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPELOPT_EXPERIMENT_H
