//===- Pipeline.cpp - Scalpel's options as a pass pipeline ----------------===//

#include "Pipeline.h"

#include "Diff.h"
#include "Explanation.h"
#include "Script.h"
#include "ScriptLibrary.h"

#include "mlir/Pass/Pass.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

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

static LogicalResult applyScript(const Script &script, Operation *payload,
                                 Selection &selection) {
  FailureOr<SmallVector<Operation *>> targets = selection.select(payload);
  if (failed(targets))
    return failure();
  return targets->empty() ? success() : script.apply(payload, *targets);
}

/// Sets those of `attributes` that the script's ops take, and returns whether
/// there was one. Users' own ops keep their tolerance and all that they spell
/// out.
static bool configure(const Script &script, const ScriptLibrary &library,
                      const NamedAttrList &attributes) {
  bool configured = false;
  script.getModule().walk([&](Operation *op) {
    auto position = dyn_cast<FileLineColLoc>(op->getLoc());
    bool isShipped = position && library.contains(position.getFilename());
    auto takes = [&](StringRef name) {
      return llvm::is_contained(op->getName().getAttributeNames(), name);
    };
    if (!takes("shared_libs"))
      return;
    for (NamedAttribute attribute : attributes) {
      StringRef name = attribute.getName();
      if (!takes(name) || (!isShipped && (name == "rtol" || name == "atol" ||
                                          op->getAttr(name))))
        continue;
      op->setAttr(name, attribute.getValue());
      configured = true;
    }
  });
  return configured;
}

static LogicalResult addScripts(PassManager &pm, Request &request,
                                const ScriptLibrary &library) {
  NamedAttrList attributes = request.getRunAttributes(Builder(pm.getContext()));
  bool runsPayload = request.check.compare || request.check.time;
  for (const auto &text : request.scripts) {
    FailureOr<Script> parsed = Script::parse(*text, library, pm.getContext());
    if (failed(parsed))
      return failure();
    auto script = std::make_shared<Script>(std::move(*parsed));
    runsPayload |= configure(*script, library, attributes);
    addStep(pm, "Script", Step::Changes,
            [script, &request](Operation *payload) {
              return applyScript(*script, payload, request.selection);
            });
  }
  if (!attributes.empty() && !runsPayload)
    llvm::WithColor::warning(llvm::errs(), "scalpel-opt")
        << "without --check or --time, the options for running the payload "
           "have no effect\n";
  return success();
}

namespace {
/// The main check goes around the scripts or, with none, around the passes.
struct Checks {
  Checks(const Request &request, bool hasPasses) {
    if (request.check.compare || request.check.time)
      main.emplace(request.check);
    if (!request.check.compare || !hasPasses || request.scripts.empty())
      return;
    CheckOptions options = request.check;
    options.time = false;
    ofPasses.emplace(options);
  }

  std::optional<Check> main, ofPasses;
};
} // namespace

static void addPasses(PassManager &pm, std::unique_ptr<Pass> passes,
                      const std::shared_ptr<Checks> &checks) {
  if (checks->ofPasses)
    addStep(pm, "Check", Step::Reads, [checks](Operation *payload) {
      if (llvm::Error error = checks->ofPasses->runBefore(payload))
        Check::warnOfPasses(payload->getLoc(), toString(std::move(error)));
      return success();
    });
  pm.addPass(std::move(passes));
  if (checks->ofPasses)
    addStep(pm, "Check", Step::Reads, [checks](Operation *payload) {
      checks->ofPasses->runAfter(payload);
      return success();
    });
}

/// Adds the scripts, the user's passes if there are any, and the checks' runs.
static LogicalResult addRewrites(PassManager &pm, std::unique_ptr<Pass> passes,
                                 const std::shared_ptr<Checks> &checks,
                                 Request &request,
                                 const ScriptLibrary &library) {
  auto addPassesIf = [&](bool condition) {
    if (condition && passes)
      addPasses(pm, std::exchange(passes, nullptr), checks);
  };
  addPassesIf(request.passesComeFirst);
  if (checks->main)
    addStep(pm, "Check", Step::Reads,
            [checks](Operation *payload) -> LogicalResult {
              if (llvm::Error error = checks->main->runBefore(payload))
                return emitError(payload->getLoc(), toString(std::move(error)));
              return success();
            });
  if (failed(addScripts(pm, request, library)))
    return failure();
  addPassesIf(request.scripts.empty());
  if (checks->main)
    addStep(pm, "Check", Step::Reads, [checks](Operation *payload) {
      checks->main->runAfter(payload);
      return success();
    });
  addPassesIf(true);
  return success();
}

LogicalResult opt::extendPipeline(PassManager &pm, Request &request,
                                  const ScriptLibrary &library,
                                  raw_ostream &diffStream) {
  auto checks = std::make_shared<Checks>(request, !pm.empty());
  // Left as it is, the pipeline dumps and reproduces as that of `mlir-opt`.
  if (request.scripts.empty() && !request.explain && !request.diff &&
      !checks->main)
    return addScripts(pm, request, library);
  auto passes = pm.empty() ? nullptr : std::make_unique<UserPasses>(pm);
  pm.clear();

  auto diff = std::make_shared<std::optional<Diff>>();
  if (request.diff)
    addStep(pm, "Diff", Step::Reads, [&, diff](Operation *payload) {
      diff->emplace(payload, request.input);
      return success();
    });
  if (failed(addRewrites(pm, std::move(passes), checks, request, library)))
    return failure();

  if (request.explain) {
    FailureOr<Explanation *> explanation =
        Explanation::attachTo(*pm.getContext());
    if (failed(explanation))
      return failure();
    addStep(pm, "Explain", Step::Reads, [counts = *explanation](Operation *) {
      counts->printCounts(llvm::errs());
      return success();
    });
  }
  if (request.diff)
    addStep(pm, "Diff", Step::Reads, [&, diff](Operation *payload) {
      return (*diff)->print(payload, request.color, diffStream);
    });
  // The verdict comes last, so that a failed check still shows the diff.
  if (checks->main)
    addStep(pm, "Check", Step::Reads, [checks](Operation *) {
      bool holds = succeeded(checks->main->report(llvm::errs()));
      if (checks->ofPasses)
        holds &= succeeded(checks->ofPasses->reportOnPasses());
      return success(holds);
    });
  return success();
}
