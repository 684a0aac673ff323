//===- EntryFunction.cpp - Making a function callable ---------------------===//

#include "EntryFunction.h"

#include "BufferGuards.h"
#include "scalpel/Execution/Errors.h"
#include "scalpel/Support/Ancestors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

static constexpr StringLiteral kAccessorName = "__scalpel_access";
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

void execution::addEntry(func::FuncOp callee, const Signature &signature,
                         StringRef name) {
  callee.getContext()->loadDialect<memref::MemRefDialect>();
  if (signature.usesTables)
    return addEntry(callee, llvm::cantFail(Signature::get(callee)), name);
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
  if (signature.usesTables)
    return llvm::Error::success();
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

namespace {
/// Reads or writes the descriptors of a table in turn. Each access is a call,
/// so that it can move into a piece of the function, whole.
class Table {
public:
  Table(Value bytes, SymbolTable &symbols) : bytes(bytes), symbols(symbols) {}

  Value read(ImplicitLocOpBuilder &builder, const Port &port) {
    Type type = getBoundaryType(port);
    auto build = [&](ImplicitLocOpBuilder &body, Value slot, ValueRange) {
      Value value = memref::LoadOp::create(body, slot, ValueRange());
      if (isa<TensorType>(type))
        value = bufferization::ToTensorOp::create(body, type, value,
                                                  /*restrict=*/true);
      func::ReturnOp::create(body, value);
    };
    return access(builder, port, {}, type, build).getResult(0);
  }

  void write(ImplicitLocOpBuilder &builder, const Port &port, Value buffer) {
    auto build = [&](ImplicitLocOpBuilder &body, Value slot, ValueRange taken) {
      Value value = taken.front();
      // A later op may update the tensor in place.
      if (isa<TensorType>(port.type))
        value = bufferization::ToBufferOp::create(
            body, getElementTypeOrSelf(slot), createCopy(body, value));
      memref::StoreOp::create(body, value, slot, ValueRange());
      func::ReturnOp::create(body);
    };
    access(builder, port, buffer, {}, build);
  }

private:
  using Build = function_ref<void(ImplicitLocOpBuilder &, Value, ValueRange)>;

  /// Calls the accessor for `port`, whose body `build` makes the first time.
  func::CallOp access(ImplicitLocOpBuilder &builder, const Port &port,
                      ValueRange taken, TypeRange results, Build build) {
    SmallVector<Value> operands = {
        bytes, arith::ConstantIndexOp::create(builder, offset)};
    llvm::append_range(operands, taken);
    offset += port.countWords() * sizeof(int64_t);
    FunctionType type =
        builder.getFunctionType(ValueRange(operands).getTypes(), results);
    func::FuncOp &accessor = accessors[type];
    if (!accessor) {
      accessor = func::FuncOp::create(builder.getLoc(), kAccessorName, type);
      accessor.setPrivate();
      symbols.insert(accessor);
      auto body = ImplicitLocOpBuilder::atBlockEnd(builder.getLoc(),
                                                   accessor.addEntryBlock());
      Type descriptor = isa<MemRefType>(port.type)
                            ? port.type
                            : MemRefType::get(port.getShape(),
                                              getElementTypeOrSelf(port.type));
      Value slot = memref::ViewOp::create(
          body, MemRefType::get({}, descriptor), accessor.getArgument(0),
          accessor.getArgument(1), ValueRange());
      build(body, slot, accessor.getArguments().drop_front(2));
    }
    return func::CallOp::create(builder, accessor, operands);
  }

  Value bytes;
  SymbolTable &symbols;
  size_t offset = 0;
  DenseMap<Type, func::FuncOp> accessors;
};
} // namespace

static bool fitsInTable(const Port &port) {
  auto tensor = dyn_cast<RankedTensorType>(port.type);
  return !port.isUnranked() && !(tensor && tensor.getEncoding());
}

void execution::moveWidePortsToTables(func::FuncOp function,
                                      Signature &signature,
                                      SymbolTable &symbols, bool isTimed) {
  auto ports = llvm::concat<Port>(signature.arguments, signature.results);
  signature.usesTables =
      llvm::range_size(ports) > (isTimed ? kMaxTimedPorts : kMaxPorts) &&
      llvm::all_of(ports, fitsInTable) && function.getBody().hasOneBlock() &&
      isa<func::ReturnOp>(function.front().back()) &&
      SymbolTable::symbolKnownUseEmpty(function, symbols.getOp());
  if (!signature.usesTables)
    return;
  function.getContext()
      ->loadDialect<arith::ArithDialect, bufferization::BufferizationDialect,
                    memref::MemRefDialect>();
  Block &block = function.front();
  SmallVector<Operation *> firstUsers = findFirstUsers(block);
  ImplicitLocOpBuilder builder(function.getLoc(), function.getContext());
  Type bytes = MemRefType::get({ShapedType::kDynamic}, builder.getI8Type());
  Table inputs(block.addArgument(bytes, function.getLoc()), symbols);
  Table outputs(block.addArgument(bytes, function.getLoc()), symbols);

  for (auto [port, argument, user] :
       llvm::zip(signature.arguments, block.getArguments(), firstUsers)) {
    builder.setInsertionPoint(user);
    Value value = inputs.read(builder, port);
    argument.replaceAllUsesWith(
        port.isBuffer() ? value : unbox(builder, value, port.type));
  }
  Operation *exit = block.getTerminator();
  for (auto [port, result] :
       llvm::zip(signature.results, exit->getOperands())) {
    builder.setInsertionPointAfterValue(result);
    if (port.isBuffer())
      outputs.write(builder, port, result);
    else
      putInBox(builder, result, inputs.read(builder, port));
  }
  exit->setOperands({});
  block.eraseArguments(0, signature.arguments.size());
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function.setType(builder.getFunctionType({bytes, bytes}, {}));
}
