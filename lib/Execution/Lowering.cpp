//===- Lowering.cpp - Lowering with upstream's passes ---------------------===//

#include "Lowering.h"

#include "BufferGuards.h"
#include "ChildProcess.h"
#include "Decompose.h"
#include "Pieces.h"
#include "Table.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/VectorInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

namespace {
struct Stage {
  /// If set, the stage runs only for programs with this dialect or op.
  StringLiteral trigger;
  StringLiteral passes;
};
} // namespace

/// The triggers that are no names.
static constexpr StringLiteral kTimed = "(timed)";
static constexpr StringLiteral kTransferInLoop = "(transfer in a loop)";

/// The default pipeline has two halves. It frees no buffers, since that rejects
/// valid programs, and canonicalizes only for timing, since that could hide a
/// fault. There it removes the copy of each tile onto itself.
static constexpr Stage kToBuffers[] = {
    {"tosa", "tosa-to-scf,func.func(tosa-to-linalg-named,tosa-to-linalg),"
             "tosa-to-arith{include-apply-rescale},tosa-to-tensor"},
    {"", "convert-elementwise-to-linalg,scalpel-guard-buffers,"
         "one-shot-bufferize{bufferize-function-boundaries "
         "allow-return-allocs-from-loops "
         "function-boundary-type-conversion=identity-layout-map}"},
    {kTimed, "canonicalize,cse,canonicalize"},
};
static constexpr Stage kToLLVM[] = {
    {"", "convert-bufferization-to-memref,convert-linalg-to-loops,"
         "scf-forall-to-for"},
    {"vector", "func.func(lower-vector-multi-reduction)"},
    // Otherwise each turn takes more of the stack. It is slow on large vectors.
    {kTransferInLoop, "convert-vector-to-scf{full-unroll}"},
    {"vector", "convert-vector-to-scf"},
    {"complex", "convert-complex-to-standard"},
    {"", "expand-realloc,memref-expand,expand-strided-metadata,lower-affine,"
         "arith-expand"},
    {"math", "convert-math-to-funcs"},
    {"", "convert-scf-to-cf"},
    {"vector", "convert-vector-to-llvm"},
    {"math", "convert-math-to-llvm,convert-math-to-libm"},
    // Left to convert-to-llvm, each call would search the module for its
    // callee.
    {"", "convert-func-to-llvm,convert-to-llvm,reconcile-unrealized-casts"},
};

static bool mayRepeat(Operation *op) {
  for (; op->getParentOp(); op = op->getParentOp())
    if (isa<LoopLikeOpInterface, linalg::LinalgOp, tensor::GenerateOp,
            tensor::PadOp>(op->getParentOp()) ||
        !op->getBlock()->isEntryBlock())
      return true;
  return false;
}

static DenseSet<StringRef> findTriggers(ModuleOp module, bool isTimed) {
  DenseSet<StringRef> triggers = {""};
  module.walk([&](Operation *op) {
    triggers.insert(op->getName().getStringRef());
    triggers.insert(op->getName().getDialectNamespace());
    auto transfer = dyn_cast<VectorTransferOpInterface>(op);
    if (transfer && transfer.getVectorType().getRank() > 1 && mayRepeat(op))
      triggers.insert(kTransferInLoop);
  });
  if (triggers.contains("tosa") || triggers.contains("complex"))
    triggers.insert("math");
  if (isTimed)
    triggers.insert(kTimed);
  return triggers;
}

static std::string joinStages(ArrayRef<Stage> stages,
                              const DenseSet<StringRef> &triggers) {
  SmallVector<StringRef> passes;
  for (const Stage &stage : stages)
    if (triggers.contains(stage.trigger))
      passes.push_back(stage.passes);
  return llvm::join(passes, ",");
}

static bool hasTensors(ModuleOp module) {
  auto findTensor = [](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return module.walk(findTensor).wasInterrupted();
}

namespace {
struct PassWatcher : PassInstrumentation {
  PassWatcher(ModuleOp module, function_ref<void()> onBufferized)
      : module(module), onBufferized(onBufferized) {
    checkBufferized();
  }

  void runBeforePass(Pass *pass, Operation *) override {
    // The pass that runs a nested pipeline has no name.
    if (pass->getArgument().empty())
      return;
    current = pass->getArgument();
    child::beginStep("lowering with --" + current);
  }

  void runAfterPass(Pass *, Operation *op) override {
    if (op == module)
      checkBufferized();
  }

  void checkBufferized() {
    if (onBufferized && !hasTensors(module))
      std::exchange(onBufferized, nullptr)();
  }

  ModuleOp module;
  function_ref<void()> onBufferized;
  StringRef current;
};
} // namespace

using OpNames = DenseMap<Location, StringRef>;

/// The name of each op that has a location to itself. By the time a pass fails,
/// the op that the user wrote may be gone.
static OpNames collectOpNames(ModuleOp module) {
  OpNames names;
  module.walk([&](Operation *op) {
    auto [entry, isNew] =
        names.try_emplace(op->getLoc(), op->getName().getStringRef());
    if (!isNew)
      entry->second = "";
  });
  return names;
}

static LogicalResult runPasses(ModuleOp module, StringRef pipeline,
                               const OpNames &opNames,
                               function_ref<void()> onBufferized) {
  MLIRContext *context = module.getContext();
  PassManager manager(context, ModuleOp::getOperationName(),
                      PassManager::Nesting::Implicit);
  pipeline = pipeline.trim();
  if (pipeline.consume_front("builtin.module("))
    pipeline.consume_back(")");
  std::string problem;
  llvm::raw_string_ostream os(problem);
  if (failed(parsePassPipeline(pipeline, manager, os))) {
    StringRef reason = StringRef(problem).split('\n').first;
    if (reason.contains("error: "))
      reason = reason.split("error: ").second;
    return emitError(UnknownLoc::get(context), "the pipeline is not valid: ")
           << reason << child::getStandardError();
  }
  auto owner = std::make_unique<PassWatcher>(module, onBufferized);
  PassWatcher *watcher = owner.get();
  manager.addInstrumentation(std::move(owner));

  std::optional<Diagnostic> first;
  {
    ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
      if (!first && diagnostic.getSeverity() == DiagnosticSeverity::Error)
        first.emplace(std::move(diagnostic));
    });
    if (succeeded(manager.run(module)))
      return success();
  }
  Location location = first ? first->getLocation() : UnknownLoc::get(context);
  InFlightDiagnostic error = emitError(location, "--")
                             << watcher->current << " failed";
  if (StringRef name = opNames.lookup(location); !name.empty())
    error << " on '" << name << "'";
  if (first)
    error << ": " << first->str();
  return error;
}

/// Fails at the first op that cannot be translated. Casts are left over only
/// because of another op, so they come last.
static LogicalResult checkLowered(ModuleOp module) {
  Operation *left = nullptr;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool isCast = isa<UnrealizedConversionCastOp>(op);
    if (!isCast &&
        isa_and_present<LLVMTranslationDialectInterface>(op->getDialect()))
      return WalkResult::advance();
    left = op;
    return isCast ? WalkResult::advance() : WalkResult::interrupt();
  });
  if (!left)
    return success();
  return emitError(left->getLoc())
         << "no pass lowered '" << left->getName()
         << "' to the LLVM dialect; give a pipeline that does";
}

LogicalResult execution::lowerToLLVM(ModuleOp module, StringRef pipeline,
                                     bool isTimed,
                                     function_ref<void()> onBufferized) {
  OpNames opNames = collectOpNames(module);
  std::string passes = pipeline.str();
  if (passes.empty()) {
    child::beginStep("decomposing ops");
    decomposeOps(module);
    splitLongFunctions(module, isTimed);
    expandTableAccesses(module);
    registerPass(createGuardBuffersPass);
    DenseSet<StringRef> triggers = findTriggers(module, isTimed);
    if (failed(runPasses(module, joinStages(kToBuffers, triggers), opNames,
                         nullptr)))
      return failure();
    passes = joinStages(kToLLVM, triggers);
  }
  return success(succeeded(runPasses(module, passes, opNames, onBufferized)) &&
                 succeeded(checkLowered(module)));
}
