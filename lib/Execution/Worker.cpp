//===- Worker.cpp - Lowering and calling functions in a child -------------===//

#include "Worker.h"

#include "BoundsChecks.h"
#include "Entry.h"
#include "EntryFunction.h"
#include "Lowering.h"
#include "Messages.h"
#include "Program.h"
#include "scalpel/Execution/Errors.h"
#include "scalpel/Execution/ReservedNames.h"
#include "scalpel/Execution/SymbolGraph.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

namespace {
class Worker {
public:
  Worker(const Job &job, ArrayRef<Task> tasks)
      : job(job), tasks(tasks),
        context(createLoweringContext(job.symbols.getOp()->getContext())) {
    context->getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
      if (!fault && diagnostic.getSeverity() == DiagnosticSeverity::Error)
        fault = {diagnostic.getLocation(), diagnostic.str()};
    });
  }

  /// Makes the code of each entry.
  llvm::Error compile();
  void runAll();
  /// Sends the first error that was emitted, or else `error`.
  void sendFault(llvm::Error error);

private:
  llvm::Error addEntries();
  void countBufferOps();
  llvm::Error link();

  const Job &job;
  ArrayRef<Task> tasks;
  std::unique_ptr<MLIRContext> context;
  std::optional<Fault> fault;
  OwningOpRef<ModuleOp> module;
  std::vector<Entry> entries;
  std::unique_ptr<Jit> jit;
};
} // namespace

static llvm::Error checkAccepts(const Signature &signature,
                                ArrayRef<std::vector<Array>> samples) {
  for (ArrayRef<Array> inputs : samples) {
    if (inputs.size() != signature.arguments.size())
      return makeError("it takes ", signature.arguments.size(),
                       " arguments, and took ", inputs.size());
    for (const auto &[position, port, input] :
         llvm::enumerate(signature.arguments, inputs)) {
      if (!port.accepts(input.getShape()))
        return makeError("argument ", position, " has type ", port.type,
                         ", and its input has shape ",
                         formatShape(input.getShape()));
      if (input.getType().isReal() && !port.element.isReal())
        return makeError("argument ", position, " has type ", port.type,
                         " and no scale to convert its ", input.getType().str(),
                         " input with");
    }
  }
  return llvm::Error::success();
}

/// The type of the data that `symbol` holds in a row, if it can be written.
static ShapedType getStateType(Operation *symbol) {
  if (auto global = dyn_cast<memref::GlobalOp>(symbol))
    if (!global.getConstant() && !global.isExternal() &&
        global.getType().getLayout().isIdentity())
      return global.getType();
  if (auto global = dyn_cast<ml_program::GlobalOp>(symbol))
    if (auto type = dyn_cast<RankedTensorType>(global.getType());
        type && type.hasStaticShape() && global.getIsMutable())
      return type;
  return {};
}

/// Makes `symbol` readable from outside, if it is a global that can be written.
static llvm::Error expose(Operation *symbol, std::vector<Global> &globals) {
  ShapedType type = getStateType(symbol);
  std::optional<ElementType> element =
      type ? ElementType::get(type.getElementType()) : std::nullopt;
  if (!element || !countBytes(*element, type.getShape()))
    return llvm::Error::success();
  StringRef name = SymbolTable::getSymbolName(symbol);
  if (llvm::Error error =
          readScale(symbol->getDiscardableAttrDictionary(), *element))
    return makeError("on global @", name, ", ", toString(std::move(error)));
  SymbolTable::setSymbolVisibility(symbol, SymbolTable::Visibility::Public);
  globals.push_back({name.str(), Array(*element, type.getShape())});
  return llvm::Error::success();
}

llvm::Error Worker::addEntries() {
  SymbolTable symbols(*module);
  SymbolGraph graph(symbols);
  Operation *clock = symbols.lookup("rtclock");
  SmallVector<func::FuncOp> checked;
  for (auto [index, task] : llvm::enumerate(tasks)) {
    auto function = symbols.lookup<func::FuncOp>(task.run->function);
    llvm::Expected<Signature> signature = Signature::get(function);
    if (!signature)
      return signature.takeError();
    if (llvm::Error error = checkAccepts(*signature, task.samples))
      return error;
    signature->usesTables = job.options.pipeline.empty() &&
                            needsTables(function, *signature, job.isTimed());
    if (signature->usesTables)
      movePortsToTables(function, *signature);
    Entry &entry = entries.emplace_back(
        Entry{task.run->function, concatText(kEntryPrefix, index), *signature});
    addEntry(function, entry.entryName);
    // Sizes and indices that the user chose may not fit the program.
    if (!job.isTimed() && job.options.pipeline.empty() &&
        llvm::any_of(signature->arguments, [](const Port &port) {
          return !port.hasStaticShape() || port.type.isIndex();
        }))
      checked.push_back(function);
    for (Operation *symbol : graph.collectReachable(function)) {
      entry.readsClock |= symbol == clock;
      if (llvm::Error error = expose(symbol, entry.globals))
        return error;
    }
  }
  for (Operation *symbol : graph.collectReachable(checked))
    if (auto function = dyn_cast<func::FuncOp>(symbol))
      addBoundsChecks(function);
  return llvm::Error::success();
}

void Worker::countBufferOps() {
  struct Counts {
    unsigned allocations, copies;
  };
  DenseMap<Operation *, Counts> counts;
  for (Operation &symbol : module->getOps()) {
    symbol.walk([&](Operation *op) {
      if (isa<memref::AllocOp, memref::ReallocOp>(op))
        ++counts[&symbol].allocations;
      else if (isa<memref::CopyOp, linalg::CopyOp>(op))
        ++counts[&symbol].copies;
    });
  }
  SymbolTable symbols(*module);
  SymbolGraph graph(symbols);
  for (Entry &entry : entries) {
    auto function = symbols.lookup<func::FuncOp>(entry.entryName);
    if (!function)
      continue;
    for (Operation *symbol : graph.collectReachable(function)) {
      auto [allocations, copies] = counts.lookup(symbol);
      entry.timing.allocations += allocations;
      entry.timing.copies += copies;
    }
  }
}

llvm::Error Worker::link() {
  for (Entry &entry : entries) {
    if (llvm::Error error =
            jit->findFunction(entry.entryName).moveInto(entry.code))
      return error;
    for (Global &global : entry.globals)
      if (llvm::Error error =
              jit->findGlobal(global.name).moveInto(global.address))
        return error;
  }
  return llvm::Error::success();
}

llvm::Error Worker::compile() {
  child::beginStep("copying the payload");
  auto getFunction = [](const Task &task) { return task.function; };
  module = copyProgram(llvm::map_to_vector(tasks, getFunction), job.symbols,
                       context.get());
  if (!module || failed(checkProgram(*module)))
    return makeError("the payload cannot be copied");
  if (job.edit) {
    child::beginStep("preparing the copy");
    if (llvm::Error error = job.edit(*module))
      return error;
  }
  if (llvm::Error error = addEntries())
    return error;
  hideFunctionNames(*module);
  if (failed(lowerToLLVM(*module, job.options.pipeline, job.isTimed(), [&] {
        if (job.isTimed())
          countBufferOps();
      })))
    return makeError("the payload cannot be lowered");
  SymbolTable lowered(*module);
  for (const Entry &entry : entries)
    if (!entry.signature.usesTables)
      if (llvm::Error error = checkLoweredEntry(lowered.lookup(entry.entryName),
                                                entry.signature))
        return error;

  child::beginStep("compiling");
  if (llvm::Error error =
          Jit::create(*module, job.options.sharedLibraries, job.purpose)
              .moveInto(jit))
    return error;
  return link();
}

void Worker::runAll() {
  for (auto [entry, task] : llvm::zip_equal(entries, tasks)) {
    sendMessage(Message::Task);
    if (job.isTimed()) {
      timeSample(entry, task.samples.front());
      continue;
    }
    for (ArrayRef<Array> inputs : task.samples)
      runSample(entry, inputs, task.leavesGaps);
  }
}

void Worker::sendFault(llvm::Error error) {
  Fault first = fault.value_or(
      Fault{UnknownLoc::get(context.get()), toStringWithoutConsuming(error)});
  llvm::consumeError(std::move(error));
  sendMessage(Message::Fault, {concatText(first.location), first.message});
}

void execution::work(const Job &job, ArrayRef<Task> tasks) {
  // Never destroyed: that takes time, and the process is about to end.
  auto *worker = new Worker(job, tasks);
  if (llvm::Error error = worker->compile())
    worker->sendFault(std::move(error));
  else
    worker->runAll();
}
