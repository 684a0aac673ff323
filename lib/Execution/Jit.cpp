//===- Jit.cpp - Compiling a lowered module in memory ---------------------===//

#include "Jit.h"

#include "ChildProcess.h"
#include "scalpel/Execution/Errors.h"
#include "scalpel/Execution/ReservedNames.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <cstdlib>
#include <cstring>
#include <mutex>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

namespace {
/// The heap of compiled code.
struct Heap {
  std::mutex mutex;
  DenseSet<void *> live;
  bool poisons = false;
};
} // namespace

static Heap &getHeap() {
  static Heap heap;
  return heap;
}

static void *track(void *buffer, size_t size) {
  if (!buffer)
    child::exitOutOfMemory();
  Heap &heap = getHeap();
  if (heap.poisons)
    std::memset(buffer, 0xFF, size);
  std::lock_guard<std::mutex> lock(heap.mutex);
  heap.live.insert(buffer);
  return buffer;
}

static void *heapMalloc(size_t size) { return track(std::malloc(size), size); }

static void *heapAlignedAlloc(size_t alignment, size_t size) {
  return track(std::aligned_alloc(alignment, size), size);
}

static void heapFree(void *buffer) {
  Heap &heap = getHeap();
  std::lock_guard<std::mutex> lock(heap.mutex);
  heap.live.erase(buffer);
  std::free(buffer);
}

void Jit::freeBuffers() {
  Heap &heap = getHeap();
  llvm::for_each(heap.live, std::free);
  heap.live.clear();
}

static std::unique_ptr<llvm::Module> translate(Operation *op,
                                               llvm::LLVMContext &context) {
  std::unique_ptr<llvm::Module> module = translateModuleToLLVMIR(op, context);
  if (!module)
    return nullptr;
  for (llvm::Function &function : *module) {
    std::string name = function.getName().str();
    if (function.isDeclaration()) {
      bool allocates = name == "malloc" || name == "aligned_alloc";
      if (allocates)
        function.setReturnDoesNotAlias();
      if (allocates || name == "free")
        function.setName("heap." + name);
    } else if (!StringRef(name).starts_with(kEntryPrefix)) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
      if (StringRef(name).starts_with(kPiecePrefix))
        function.addFnAttr(llvm::Attribute::NoInline);
    }
  }
  return module;
}

/// Moves each entry into the function with which the engine unpacks its
/// arguments. For a tiny payload, code generation costs by the function.
static void inlineEntries(llvm::Module &module) {
  for (llvm::Function &entry : llvm::make_early_inc_range(module)) {
    if (!entry.getName().starts_with(kEntryPrefix) || !entry.hasOneUse())
      continue;
    llvm::InlineFunctionInfo info;
    if (llvm::InlineFunction(*cast<llvm::CallBase>(entry.user_back()), info)
            .isSuccess())
      entry.eraseFromParent();
  }
}

static llvm::orc::SymbolMap
getHeapSymbols(llvm::orc::MangleAndInterner intern) {
  auto define = [](auto *function) {
    return llvm::orc::ExecutorSymbolDef::fromPtr(
        function, llvm::JITSymbolFlags::Exported);
  };
  return {{intern("heap.malloc"), define(heapMalloc)},
          {intern("heap.aligned_alloc"), define(heapAlignedAlloc)},
          {intern("heap.free"), define(heapFree)}};
}

llvm::Expected<std::unique_ptr<Jit>>
Jit::create(ModuleOp module, ArrayRef<std::string> sharedLibraries,
            Purpose purpose) {
  bool timed = purpose == Purpose::Timing;
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  auto host = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  host->setCodeGenOptLevel(timed ? llvm::CodeGenOptLevel::Aggressive
                           : purpose == Purpose::Run
                               ? llvm::CodeGenOptLevel::Less
                               : llvm::CodeGenOptLevel::None);
  auto machine = host->createTargetMachine();
  if (!machine)
    return machine.takeError();

  SmallVector<StringRef> libraries = {SCALPEL_RUNTIME_LIBRARIES};
  llvm::append_range(libraries, sharedLibraries);
  for (StringRef library : libraries)
    if (!llvm::sys::fs::exists(library))
      return makeError("the library '", library, "' does not exist");

  auto optimize = makeOptimizingTransformer(/*optLevel=*/3, /*sizeLevel=*/0,
                                            machine->get());
  auto prepare = [&](llvm::Module *code) {
    inlineEntries(*code);
    return timed ? optimize(code) : llvm::Error::success();
  };
  ExecutionEngineOptions options;
  options.llvmModuleBuilder = translate;
  options.transformer = prepare;
  options.sharedLibPaths = libraries;
  // Perf's listener leaves a file behind.
  options.enablePerfNotificationListener = false;
  options.enableGDBNotificationListener = false;
  auto jit = std::make_unique<Jit>();
  if (llvm::Error error =
          ExecutionEngine::create(module, options, std::move(*machine))
              .moveInto(jit->engine))
    return error;
  jit->engine->registerSymbols(getHeapSymbols);
  getHeap().poisons = !timed;
  return jit;
}

Jit::~Jit() = default;

llvm::Expected<Jit::Function> Jit::findFunction(StringRef name) const {
  llvm::Expected<Function> function = engine->lookupPacked(name);
  // The error names what was looked up. Its cause goes to the standard error.
  std::string log = function ? "" : child::getStandardError();
  auto [before, missing] = StringRef(log).split("Symbols not found: [ ");
  if (missing.empty())
    return function;
  llvm::consumeError(function.takeError());
  return makeError("nothing defines ", missing.split(" ]").first,
                   "; name the library that does in shared_libs");
}

llvm::Expected<void *> Jit::findGlobal(StringRef name) const {
  return engine->lookup(name);
}
