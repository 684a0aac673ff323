//===- Pipeline.h - Scalpel's options as a pass pipeline --------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_PIPELINE_H
#define SCALPEL_TOOLS_SCALPELOPT_PIPELINE_H

#include "Check.h"
#include "Selector.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::scalpel::opt {

class ScriptLibrary;

/// What the command line asks for, beyond what `mlir-opt` does.
struct Request {
  llvm::MemoryBufferRef input;
  SmallVector<std::unique_ptr<llvm::MemoryBuffer>> scripts;
  Selection selection;
  bool passesComeFirst = false;
  bool explain = false;
  bool diff = false;
  bool color = false;
  CheckOptions check;
  /// The options for running the payload that the user gave, as the attributes
  /// of the ops that run it.
  std::function<NamedAttrList(Builder)> getRunAttributes;
};

/// Puts the scripts, and the steps that watch them, around the passes that are
/// in `pm`. It is called once for each piece of a split input.
LogicalResult extendPipeline(PassManager &pm, Request &request,
                             const ScriptLibrary &library,
                             raw_ostream &diffStream);

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_PIPELINE_H
