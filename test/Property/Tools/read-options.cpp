//===- read-options.cpp - Prints what --at and --input mean ---------------===//
//
// read-options at|input PAYLOAD reads a value of that option from each line of
// its standard input. It answers with a line that is "error" and any message,
// or else the lines of the selected ops, or the arguments of the first sample.
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "Selector.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <iostream>

using namespace mlir;
using namespace mlir::scalpel;

static void printSelected(StringRef text, ModuleOp module) {
  FailureOr<opt::Selector> selector = opt::Selector::parse(text);
  if (failed(selector)) {
    llvm::outs() << "error";
    return;
  }
  for (Operation *op : selector->find(module))
    llvm::outs() << cast<FileLineColLoc>(op->getLoc()).getLine() << " ";
}

static void printSample(StringRef text, ModuleOp module) {
  RunOptions options;
  options.memoryLimitMegabytes = 1;
  options.inputs.push_back(InputSpec::parse(text, /*defaultPosition=*/0));
  SymbolTableCollection symbols;
  auto function = module.lookupSymbol<func::FuncOp>(
      options.inputs.front().function == "dynamic" ? "dynamic" : "f");
  execution::SafeIntegers safeIntegers(symbols);
  auto samples = execution::makeSamples(function, options, safeIntegers);
  if (!samples) {
    llvm::outs() << "error ";
    llvm::printEscapedString(toString(samples.takeError()), llvm::outs());
    return;
  }
  for (const Array &array : samples->front()) {
    llvm::outs() << formatShape(array.getShape());
    for (size_t position = 0; position < array.size(); ++position)
      llvm::outs() << llvm::format(" %.9Lg", array.get(position));
    llvm::outs() << ";";
  }
}

int main(int argc, char **argv) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<func::FuncDialect>();
  OwningOpRef<ModuleOp> module =
      argc == 3 ? parseSourceFile<ModuleOp>(argv[2], &context) : nullptr;
  if (!module)
    return 2;
  for (std::string line; std::getline(std::cin, line); llvm::outs() << "\n") {
    // A buffer without slack lets a sanitizer see any read past the end.
    std::vector<char> bytes(line.begin(), line.end());
    auto print = StringRef(argv[1]) == "at" ? printSelected : printSample;
    print({bytes.data(), bytes.size()}, *module);
  }
  return 0;
}
