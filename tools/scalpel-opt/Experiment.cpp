//===- Experiment.cpp - Scalpel's options as a pass pipeline --------------===//

#include "Experiment.h"

#include "Diff.h"
#include "Explanation.h"
#include "Script.h"

#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {
/// Runs a function as a pass, so that `mlir-opt` times, verifies and prints
/// around it.
struct Step : PassWrapper<Step, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Step)
  using Action = std::function<LogicalResult(Operation *)>;
  enum Effect : bool { Reads, Changes };

  Step(StringRef name, Effect effect, Action action)
      : name(name), effect(effect), action(std::move(action)) {}

  StringRef getName() const override { return name; }
  void runOnOperation() override {
    if (failed(action(getOperation())))
      signalPassFailure();
    if (effect == Reads)
      markAllAnalysesPreserved();
  }

  StringRef name;
  Effect effect;
  Action action;
};

/// Runs the user's passes. `--pass-pipeline` overwrites a pass manager, and
/// nothing can be put at the front of one, so they are nested in this pass.
struct UserPasses : PassWrapper<UserPasses, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UserPasses)

  explicit UserPasses(const OpPassManager &passes) : passes(passes) {}

  StringRef getName() const override { return "Passes"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    passes.getDependentDialects(registry);
  }
  void runOnOperation() override {
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }

  OpPassManager passes;
};
} // namespace

static void addStep(PassManager &pm, StringRef name, Step::Effect effect,
                    Step::Action action) {
  pm.addPass(std::make_unique<Step>(name, effect, std::move(action)));
}

static LogicalResult addScripts(PassManager &pm, const Experiment &experiment,
                                const ScriptLibrary &library) {
  for (const auto &text : experiment.scripts) {
    FailureOr<Script> parsed = Script::parse(*text, library, pm.getContext());
    if (failed(parsed))
      return failure();
    auto script = std::make_shared<Script>(std::move(*parsed));
    addStep(pm, "Script", Step::Changes, [script](Operation *payload) {
      return script->apply(payload, payload);
    });
  }
  return success();
}

LogicalResult Experiment::extendPipeline(PassManager &pm,
                                         const ScriptLibrary &library,
                                         raw_ostream &diffStream) const {
  if (scripts.empty() && !explain && !diff)
    return success();
  auto passes = pm.empty() ? nullptr : std::make_unique<UserPasses>(pm);
  pm.clear();

  auto original = std::make_shared<std::optional<Diff>>();
  if (diff)
    addStep(pm, "Diff", Step::Reads, [original](Operation *payload) {
      original->emplace(payload);
      return success();
    });

  if (passes && passesComeFirst)
    pm.addPass(std::exchange(passes, nullptr));
  if (failed(addScripts(pm, *this, library)))
    return failure();
  if (passes)
    pm.addPass(std::move(passes));

  if (explain) {
    FailureOr<Explanation *> explanation =
        Explanation::attachTo(*pm.getContext());
    if (failed(explanation))
      return failure();
    addStep(pm, "Explain", Step::Reads, [counts = *explanation](Operation *) {
      counts->printCounts(llvm::errs());
      return success();
    });
  }
  if (diff)
    addStep(pm, "Diff", Step::Reads,
            [this, original, &diffStream](Operation *payload) {
              return (*original)->print(payload, inputName, color, diffStream);
            });
  return success();
}
