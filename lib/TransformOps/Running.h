//===- Running.h - What the ops that run the payload share ------*- C++ -*-===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_RUNNING_H
#define SCALPEL_LIB_TRANSFORMOPS_RUNNING_H

#include "Graveyard.h"

#include "scalpel/Execution/Comparison.h"
#include "scalpel/Execution/Errors.h"
#include "scalpel/Support/Ancestors.h"
#include "scalpel/Support/Quantization.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace mlir::scalpel {

/// Keeps the ops that were taken out of a restored payload until the script
/// ends, since an enclosing `transform.foreach` may have yet to visit them.
struct DiscardedPayload : transform::TransformState::Extension {
  explicit DiscardedPayload(transform::TransformState &state)
      : Extension(state) {}

  SmallVector<OwningOpRef<ModuleOp>> modules;
};

/// Checks what ODS cannot of the attributes in Running.td.
inline LogicalResult verifyRunAttributes(Operation *op) {
  for (StringRef name : {"rtol", "atol", "timeout"}) {
    Attribute attribute = op->getAttr(name);
    double value = attribute ? *getNumber(attribute) : 1;
    if (!std::isfinite(value) || value < 0)
      return op->emitOpError("needs a finite '")
             << name << "' that is not negative";
    if (name == "timeout" && value == 0)
      return op->emitOpError("needs a 'timeout' of more than 0 seconds");
  }
  return success();
}

template <typename OpTy>
Tolerance getTolerance(OpTy op) {
  return {op.getRtol() ? *getNumber(*op.getRtol()) : 0,
          op.getAtol() ? *getNumber(*op.getAtol()) : 0, op.getPerElement()};
}

template <typename OpTy>
RunOptions getRunOptions(OpTy op, unsigned defaultSamples,
                         uint64_t defaultSeed = 0) {
  RunOptions options;
  if (ArrayAttr inputs = op.getInputsAttr()) {
    for (auto [position, input] : llvm::enumerate(inputs)) {
      auto text = dyn_cast<StringAttr>(input);
      options.inputs.push_back(
          text ? InputSpec::parse(text, position)
               : InputSpec{"", static_cast<unsigned>(position), "", input});
    }
  }
  if (ArrayAttr libraries = op.getSharedLibsAttr())
    for (StringRef library : libraries.getAsValueRange<StringAttr>())
      options.sharedLibraries.push_back(library.str());
  if (Attribute timeout = op.getTimeoutAttr())
    options.timeoutSeconds = *getNumber(timeout);
  options.seed = op.getSeed().value_or(defaultSeed);
  options.samples = op.getSamples().value_or(defaultSamples);
  options.pipeline = op.getPipeline().value_or("");
  options.memoryLimitMegabytes =
      op.getMemoryLimit().value_or(options.memoryLimitMegabytes);
  return options;
}

/// The functions that an op is to run, ready to be run.
struct RunTargets {
  Operation *root;
  SmallVector<func::FuncOp> functions;
  /// Those of `functions` that the experiment calls itself.
  SmallVector<func::FuncOp> entries;
  Experiment experiment;
};

/// Unless `callsEach`, a private function runs only through the public targets
/// that call it, if any do.
inline llvm::Expected<RunTargets>
findRunTargets(Value handle, transform::TransformState &state,
               RunOptions options, bool callsEach = false) {
  Operation *root = getOutermostOp(state.getTopLevel());
  // Other threads could be changing the callees, or hold locks at the fork.
  if (root != state.getTopLevel() &&
      root->getContext()->isMultithreadingEnabled())
    return makeError("running a function needs the whole module: run the "
                     "interpreter on the outermost module, or pass "
                     "--mlir-disable-threading");
  SmallVector<func::FuncOp> functions =
      collectFunctions(getLiveOps(state, handle));
  if (functions.empty())
    return makeError(
        "there is no function to run: ",
        std::empty(getLiveOps(state, handle))
            ? "the handle is empty"
            : "no target is a function definition or holds a public one");
  // transform.alternatives works on a clone that is in no module.
  if (auto outermost = dyn_cast<ModuleOp>(getOutermostOp(functions.front())))
    root = outermost;
  if (auto *discarded = state.getExtension<DiscardedPayload>())
    for (const OwningOpRef<ModuleOp> &module : discarded->modules)
      if (module.get() == root)
        return makeError("the target is no longer in the payload, which "
                         "check_equivalence has restored");
  SmallVector<func::FuncOp> entries =
      callsEach ? functions : dropCallees(functions);
  llvm::Expected<Experiment> experiment =
      Experiment::create(root, entries, std::move(options));
  if (!experiment)
    return experiment.takeError();
  return RunTargets{root, std::move(functions), std::move(entries),
                    std::move(*experiment)};
}

/// A silenceable failure of `op` about a place in the payload.
inline DiagnosedSilenceableFailure failWithFault(Operation *op,
                                                 const Fault &fault) {
  DiagnosedSilenceableFailure failure =
      emitSilenceableFailure(op->getLoc(), fault.message);
  failure.attachNote(fault.location) << "in the payload here";
  return failure;
}

inline DiagnosedSilenceableFailure failWithError(Operation *op,
                                                 llvm::Error error) {
  return emitSilenceableFailure(op->getLoc(), llvm::toString(std::move(error)));
}

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_RUNNING_H
