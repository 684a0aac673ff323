//===- scalpel-opt.cpp - mlir-opt with Scalpel's ops built in -------------===//

#include "Files.h"
#include "Options.h"
#include "ScriptLibrary.h"

#include "scalpel/TransformOps/Extension.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

static constexpr StringLiteral kOverview =
    "mlir-opt with Scalpel's transform ops built in\n\n"
    "  scalpel-opt model.mlir --script=merge-slices --at=42 --explain --diff "
    "--check\n";

static LogicalResult run(Request request, StringRef inputName,
                         StringRef outputName, const ScriptLibrary &library,
                         DialectRegistry &registry) {
  const MlirOptMainConfig stock = MlirOptMainConfig::createFromCLOptions();
  if (stock.shouldShowDialects() || stock.shouldListPasses())
    return MlirOptMain(llvm::outs(), nullptr, registry, stock);
  if (request.explain && stock.shouldEmitRemarks())
    return emitToolError("--explain and --remarks-filter both take over the "
                         "remarks; give one of them");

  if (request.diff && llvm::sys::fs::equivalent(inputName, outputName))
    return emitToolError("--diff would replace the input '" + inputName +
                         "' with the diff; drop --diff or -o");

  if (inputName == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading standard input; Ctrl-D ends it)\n";
  std::unique_ptr<llvm::MemoryBuffer> input = readFile(inputName);
  if (!input)
    return failure();
  request.input = *input;
  request.selection.isSplit = !stock.inputSplitMarker().empty();
  request.color =
      outputName == "-" && llvm::WithColor(llvm::outs()).colorsEnabled();

  return writeFile(outputName, [&](raw_ostream &os) {
    MlirOptMainConfig config = stock;
    config.setPassPipelineSetupFn([&](PassManager &pm) {
      return success(succeeded(stock.setupPassPipeline(pm)) &&
                     succeeded(extendPipeline(pm, request, library, os)));
    });
    return success(succeeded(MlirOptMain(request.diff ? llvm::nulls() : os,
                                         std::move(input), registry, config)) &&
                   succeeded(request.selection.checkAllMatched()));
  });
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  registerAllPasses();
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerTransformDialectExtension(registry);

  Options options;
  llvm::cl::AddExtraVersionPrinter(
      [](raw_ostream &os) { os << "Scalpel version " SCALPEL_VERSION "\n"; });
  registerCLIOptions("scalpel-opt", registry);
  auto [inputName, outputName] = parseCLIOptions(argc, argv, kOverview);

  ScriptLibrary library(argv[0]);
  if (options.shouldListScripts())
    return asMainReturnCode(library.list(llvm::outs()));
  FailureOr<Request> request =
      options.getRequest(ArrayRef<char *>(argv, argc), library);
  if (failed(request))
    return EXIT_FAILURE;
  return asMainReturnCode(
      run(std::move(*request), inputName, outputName, library, registry));
}
