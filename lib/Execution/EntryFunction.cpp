//===- EntryFunction.cpp - Making a function callable ---------------------===//

#include "EntryFunction.h"

#include "Pieces.h"
#include "Table.h"
#include "scalpel/Execution/Errors.h"
#include "scalpel/Support/Ancestors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// A signature with more arguments and results than this is wide.
static constexpr size_t kMaxPorts = 64;
static constexpr size_t kMaxTimedPorts = 512;

static Type getBoundaryType(const Port &port) {
  if (port.isBuffer())
    return port.type;
  return MemRefType::get(port.getShape(), getElementTypeOrSelf(port.type));
}

static SmallVector<Value> createOrigin(ImplicitLocOpBuilder &builder,
                                       VectorType type) {
  builder.getContext()
      ->loadDialect<arith::ArithDialect, vector::VectorDialect>();
  return SmallVector<Value>(type.getRank(),
                            arith::ConstantIndexOp::create(builder, 0));
}

static Value unbox(ImplicitLocOpBuilder &builder, Value box, Type type) {
  auto vectorType = dyn_cast<VectorType>(type);
  if (!vectorType)
    return memref::LoadOp::create(builder, box, ValueRange());
  SmallVector<Value> origin = createOrigin(builder, vectorType);
  return vector::TransferReadOp::create(builder, vectorType, box, origin,
                                        /*padding=*/std::nullopt);
}

static void putInBox(ImplicitLocOpBuilder &builder, Value value, Value box) {
  auto vectorType = dyn_cast<VectorType>(value.getType());
  if (!vectorType) {
    memref::StoreOp::create(builder, value, box, ValueRange());
    return;
  }
  SmallVector<Value> origin = createOrigin(builder, vectorType);
  vector::TransferWriteOp::create(builder, value, box, origin);
}

void execution::addEntry(func::FuncOp callee, StringRef name) {
  Signature signature = llvm::cantFail(Signature::get(callee));
  callee.getContext()->loadDialect<memref::MemRefDialect>();
  ImplicitLocOpBuilder builder(callee.getLoc(), callee);
  SmallVector<Type> inputs, results;
  for (const Port &port : signature.arguments)
    inputs.push_back(getBoundaryType(port));
  for (const Port &port : signature.results)
    (port.isBuffer() ? results : inputs).push_back(getBoundaryType(port));
  auto entry = func::FuncOp::create(builder, name,
                                    builder.getFunctionType(inputs, results));
  builder.setInsertionPointToStart(entry.addEntryBlock());

  SmallVector<Value> operands, returned;
  for (auto [port, argument] :
       llvm::zip(signature.arguments, entry.getArguments()))
    operands.push_back(port.isBuffer() ? argument
                                       : unbox(builder, argument, port.type));
  auto call = func::CallOp::create(builder, callee, operands);
  unsigned nextBox = operands.size();
  for (auto [port, result] : llvm::zip(signature.results, call.getResults())) {
    if (port.isBuffer())
      returned.push_back(result);
    else
      putInBox(builder, result, entry.getArgument(nextBox++));
  }
  func::ReturnOp::create(builder, returned);
}

llvm::Error execution::checkLoweredEntry(Operation *lowered,
                                         const Signature &signature) {
  size_t words = 0;
  for (const Port &port : signature.arguments)
    words += port.countWords();
  for (const Port &port : signature.results)
    words += port.isBuffer() ? 0 : port.countWords();
  auto isWord = [](Type type) {
    return isa<LLVM::LLVMPointerType>(type) || type.isInteger(64);
  };
  auto entry = dyn_cast_if_present<LLVM::LLVMFuncOp>(lowered);
  if (entry && entry.getNumArguments() == words &&
      llvm::all_of(entry.getArgumentTypes(), isWord))
    return llvm::Error::success();
  return makeError("the pipeline changed how public functions are called; it "
                   "must keep their results, and pass memrefs as descriptors "
                   "with 64-bit indices");
}

bool execution::needsTables(func::FuncOp function, const Signature &signature,
                            bool isTimed) {
  auto ports = llvm::concat<const Port>(signature.arguments, signature.results);
  auto fits = [](const Port &port) {
    return Table::countWords(getBoundaryType(port)) != 0;
  };
  return llvm::range_size(ports) > (isTimed ? kMaxTimedPorts : kMaxPorts) &&
         llvm::all_of(ports, fits) && function.getBody().hasOneBlock() &&
         isa<func::ReturnOp>(function.front().back()) &&
         !tiesTensorsToBuffers(function) &&
         SymbolTable::symbolKnownUseEmpty(function, function->getParentOp());
}

void execution::movePortsToTables(func::FuncOp function,
                                  const Signature &signature) {
  function.getContext()->loadDialect<memref::MemRefDialect>();
  Block &block = function.front();
  SmallVector<Operation *> firstUsers = findFirstUsers(block);
  ImplicitLocOpBuilder builder(function.getLoc(), function.getContext());
  Type tableType = Table::getType(function.getContext());
  Table inputs{block.addArgument(tableType, function.getLoc())};
  Table outputs{block.addArgument(tableType, function.getLoc())};
  size_t inputWord = 0, outputWord = 0;
  auto advance = [](size_t &word, const Port &port) {
    return std::exchange(word, word + port.countWords());
  };
  auto readInput = [&](const Port &port) {
    return inputs.read(builder, advance(inputWord, port),
                       getBoundaryType(port));
  };

  for (auto [port, argument, user] :
       llvm::zip(signature.arguments, block.getArguments(), firstUsers)) {
    builder.setInsertionPoint(user);
    Value value = readInput(port);
    argument.replaceAllUsesWith(
        port.isBuffer() ? value : unbox(builder, value, port.type));
  }
  Operation *exit = block.getTerminator();
  for (auto [port, result] :
       llvm::zip(signature.results, exit->getOperands())) {
    builder.setInsertionPointAfterValue(result);
    if (port.isBuffer())
      outputs.write(builder, advance(outputWord, port), result);
    else
      putInBox(builder, result, readInput(port));
  }
  exit->setOperands({});
  block.eraseArguments(0, signature.arguments.size());
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function->removeAttr("llvm.bareptr");
  function.setType(builder.getFunctionType({tableType, tableType}, {}));
}
