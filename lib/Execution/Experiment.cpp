//===- Experiment.cpp - Running functions on fixed inputs -----------------===//

#include "scalpel/Execution/Experiment.h"

#include "Call.h"
#include "Inputs.h"
#include "Messages.h"
#include "Worker.h"
#include "scalpel/Execution/Errors.h"
#include "scalpel/Execution/SymbolGraph.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Format.h"

#include <map>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// Upstream's bufferization takes time quadratic in the functions of a module,
/// so tasks are lowered in groups, at first of this size.
static constexpr size_t kTasksInGroup = 250;
/// A group doubles for as long as its program grows by less than this.
static constexpr double kSharedGrowth = 1.5;
/// The most data in one op of a light function, taking it to be of `f32`.
static constexpr int64_t kMaxLightBytes = 4096;

std::optional<Fault> scalpel::findFault(ArrayRef<Run> runs) {
  for (const Run &run : runs)
    if (run.fault)
      return Fault{run.fault->location,
                   concatText("@", run.function,
                              " could not be run: ", run.fault->message)};
  return std::nullopt;
}

static SmallVector<ModuleOp> collectModules(Operation *root) {
  SmallVector<ModuleOp> modules;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto module = dyn_cast<ModuleOp>(op))
      modules.push_back(module);
    return isa<func::FuncOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return modules;
}

/// The module whose symbols `function` refers to. For a clone, that is the
/// module of the function with its name and location.
static const ModuleOp *findHome(func::FuncOp function,
                                ArrayRef<ModuleOp> modules,
                                SymbolTableCollection &symbols) {
  return llvm::find_if(modules, [&](ModuleOp module) {
    if (function->getParentOp())
      return function->getParentOp() == module;
    Operation *twin = symbols.lookupSymbolIn(module, function.getSymNameAttr());
    return twin && twin->getLoc() == function.getLoc();
  });
}

static llvm::Error checkInputs(ArrayRef<InputSpec> inputs,
                               ArrayRef<func::FuncOp> functions,
                               Operation *root) {
  for (const InputSpec &spec : inputs) {
    std::string owner = spec.function.empty() ? "" : " of @" + spec.function;
    auto takes = [&](func::FuncOp function) {
      return isInputFor(spec, function);
    };
    // One list of inputs may serve several ops, each with its own targets.
    if (llvm::none_of(functions, takes) &&
        (spec.function.empty() || llvm::none_of(collectFunctions(root), takes)))
      return makeError("there is an input for argument ", spec.position, owner,
                       ", but no function to run has that argument");
    if (llvm::count_if(inputs, [&](const InputSpec &other) {
          return other.position == spec.position &&
                 other.function == spec.function;
        }) > 1)
      return makeError("there are two inputs for argument ", spec.position,
                       owner);
  }
  return llvm::Error::success();
}

/// Whether each op in `symbol` runs once, on little data.
static bool isLight(Operation *symbol) {
  auto isLarge = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return shaped &&
           (!shaped.hasStaticShape() ||
            countBytes(ElementType(), shaped.getShape()).value_or(INT64_MAX) >
                kMaxLightBytes);
  };
  auto visit = [&](Operation *op) {
    bool isHeavy = isa<LoopLikeOpInterface>(op) || op->hasSuccessors() ||
                   llvm::any_of(op->getOperandTypes(), isLarge) ||
                   llvm::any_of(op->getResultTypes(), isLarge);
    return isHeavy ? WalkResult::interrupt() : WalkResult::advance();
  };
  return !symbol->walk(visit).wasInterrupted();
}

llvm::Expected<Experiment> Experiment::create(Operation *root,
                                              ArrayRef<func::FuncOp> functions,
                                              RunOptions options) {
  if (functions.empty())
    return makeError("there is no function to run");
  if (options.samples == 0)
    return makeError("there must be at least one sample");
  if (llvm::Error error = checkInputs(options.inputs, functions, root))
    return error;
  Experiment experiment;
  SmallVector<ModuleOp> modules = collectModules(root);
  SymbolTableCollection symbols;
  SafeIntegers safeIntegers(symbols);
  std::map<const ModuleOp *, SymbolGraph> graphs;
  struct Traits {
    bool takesAnyLayout, isLight;
  };
  DenseMap<Operation *, Traits> traits;
  for (func::FuncOp function : functions) {
    const ModuleOp *home = findHome(function, modules, symbols);
    if (home == modules.end())
      return makeError("@", function.getName(),
                       " is not directly in a module of the payload");
    Subject subject{function.getName().str(),
                    function.getLoc(),
                    size_t(home - modules.begin()),
                    function->getParentOp() ? nullptr : function,
                    std::nullopt,
                    {}};
    if (llvm::Error error = makeSamples(function, options, safeIntegers)
                                .moveInto(subject.samples))
      subject.fault = {function.getLoc(), llvm::toString(std::move(error))};
    SymbolGraph &graph =
        graphs.try_emplace(home, symbols.getSymbolTable(*home)).first->second;
    for (Operation *symbol : graph.collectReachable(function)) {
      auto [known, isNew] = traits.try_emplace(symbol);
      if (isNew)
        known->second = {!assumesLayouts(symbol), isLight(symbol)};
      subject.takesAnyLayout &= known->second.takesAnyLayout;
      subject.isLight &= known->second.isLight;
    }
    experiment.subjects.push_back(std::move(subject));
  }
  experiment.options = std::move(options);
  return experiment;
}

void Experiment::giveUpOnFaults(ArrayRef<Run> runs) {
  for (auto [subject, run] : llvm::zip(subjects, runs))
    subject.fault = run.fault;
}

llvm::Expected<Experiment> Experiment::splitOffHalf() {
  Experiment half;
  half.options = options;
  for (Subject &subject : subjects) {
    std::vector<std::vector<Array>> all = std::exchange(subject.samples, {});
    Subject &twin = half.subjects.emplace_back(subject);
    if (all.size() == 1 && !all.front().empty())
      return makeError("@", subject.name, " has only one sample");
    if (all.size() == 1)
      all.emplace_back();
    for (auto [index, sample] : llvm::enumerate(all))
      (index % 2 ? twin : subject).samples.push_back(std::move(sample));
  }
  return half;
}

static Fault takeFault(MessageReader &reader, func::FuncOp function) {
  MLIRContext *context = function.getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  auto parsed = dyn_cast_if_present<LocationAttr>(
      parseAttribute(reader.takeField(), context));
  bool known = parsed && !isa<UnknownLoc>(parsed);
  return {known ? Location(parsed) : function.getLoc(),
          reader.takeField().str()};
}

/// Divides `tasks` into groups, the last one first. Each group lowers all that
/// it calls, so it grows for as long as the tasks share most of that.
static SmallVector<ArrayRef<Task>> formGroups(ArrayRef<Task> tasks,
                                              const SymbolTable &symbols) {
  SymbolGraph graph(symbols);
  auto countSymbols = [&](size_t size) {
    auto getFunction = [](const Task &task) { return task.function; };
    return graph
        .collectReachable(
            llvm::map_to_vector(tasks.take_back(size), getFunction))
        .size();
  };
  SmallVector<ArrayRef<Task>> groups;
  for (; !tasks.empty(); tasks = tasks.drop_back(groups.back().size())) {
    size_t size = kTasksInGroup;
    while (size < tasks.size() &&
           countSymbols(2 * size) < kSharedGrowth * countSymbols(size))
      size *= 2;
    groups.push_back(tasks.take_back(size));
  }
  return groups;
}

/// Runs as many of `tasks` as one child process gets through, and returns the
/// groups that are still to run.
static SmallVector<ArrayRef<Task>, 2> runGroup(const Job &job,
                                               ArrayRef<Task> tasks) {
  size_t begun = 0;
  std::optional<Fault> fault;
  auto receive = [&](StringRef data) {
    MessageReader reader(data);
    switch (reader.takeKind()) {
    case Message::Task:
      ++begun;
      break;
    case Message::Sample:
      tasks[begun - 1].run->samples.emplace_back();
      break;
    case Message::Output:
      tasks[begun - 1].run->samples.back().push_back(takeOutput(reader));
      break;
    case Message::Timing:
      tasks[begun - 1].run->timing = reader.take<Timing>();
      break;
    case Message::Fault:
      fault = takeFault(reader, tasks.front().function);
      break;
    }
  };
  llvm::Error death =
      runInChild(job.options, [&] { work(job, tasks); }, receive);
  size_t culprit = begun == 0 ? 0 : begun - 1;
  if (death)
    fault = {tasks[culprit].function->getLoc(),
             llvm::toString(std::move(death))};
  if (!fault)
    return {};
  // Lowering takes all the functions at once, so halving finds whose fault it
  // is.
  if (begun == 0 && tasks.size() > 1)
    return {tasks.drop_front(tasks.size() / 2),
            tasks.take_front(tasks.size() / 2)};
  tasks[culprit].run->fault = fault;
  return {tasks.drop_front(culprit + 1)};
}

SmallVector<Run, 0> Experiment::execute(Operation *root, bool timed,
                                        Edit edit) const {
  SmallVector<ModuleOp> modules = collectModules(root);
  SymbolTableCollection symbols;
  SmallVector<Run, 0> runs;
  runs.reserve(subjects.size());
  llvm::MapVector<std::pair<size_t, Jit::Purpose>, SmallVector<Task>>
      tasksOfJob;
  for (const Subject &subject : subjects) {
    Run &run = runs.emplace_back(
        Run{subject.name, subject.location, options.seed, subject.fault});
    func::FuncOp function = subject.detached;
    if (!function && subject.module < modules.size())
      function = symbols.getSymbolTable(modules[subject.module])
                     .lookup<func::FuncOp>(subject.name);
    if (!function)
      run.fault = {subject.location, "there is no func.func of that name"};
    Jit::Purpose purpose = timed             ? Jit::Purpose::Timing
                           : subject.isLight ? Jit::Purpose::LightRun
                                             : Jit::Purpose::Run;
    if (!run.fault)
      tasksOfJob[{subject.module, purpose}].push_back(
          {function, subject.samples, subject.takesAnyLayout, &run});
  }
  for (auto &[key, tasks] : tasksOfJob) {
    Job job{symbols.getSymbolTable(modules[key.first]), options, key.second,
            edit};
    SmallVector<ArrayRef<Task>> groups = formGroups(tasks, job.symbols);
    while (!groups.empty())
      if (ArrayRef<Task> group = groups.pop_back_val(); !group.empty())
        groups.append(runGroup(job, group));
  }
  return runs;
}

SmallVector<Run, 0> Experiment::run(Operation *root, Edit edit) const {
  return execute(root, /*timed=*/false, edit);
}

SmallVector<Run, 0> Experiment::time(Operation *root) const {
  return execute(root, /*timed=*/true, nullptr);
}

std::string scalpel::formatSeconds(double seconds) {
  for (const char *unit : {"s", "ms", "us"}) {
    if (seconds >= 0.9995)
      return concatText(llvm::format("%.3g ", seconds), unit);
    seconds *= 1000;
  }
  return concatText(llvm::format("%.0f ns", seconds));
}
