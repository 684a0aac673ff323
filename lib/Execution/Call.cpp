//===- Call.cpp - Passing arrays to and from compiled code ----------------===//

#include "Call.h"

#include "StridedCopy.h"
#include "scalpel/Execution/Errors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// The words of a descriptor that come before its sizes.
static constexpr size_t kFixedWords = 3;
/// As much as bufferization assumes of any buffer.
static constexpr size_t kAlignment = 64;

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

/// An unranked descriptor is a rank and a pointer to a ranked one.
static size_t countWords(const Port &port) {
  return port.isUnranked() ? 2 : kFixedWords + 2 * port.getShape().size();
}

llvm::Error execution::checkLoweredEntry(Operation *lowered,
                                         const Signature &signature) {
  size_t words = 0;
  for (const Port &port : signature.arguments)
    words += countWords(port);
  for (const Port &port : signature.results)
    words += port.isBuffer() ? 0 : countWords(port);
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

static bool hasDynamicLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity() || !memref.isStrided())
    return false;
  auto [strides, offset] = memref.getStridesAndOffset();
  return ShapedType::isDynamic(offset) || !ShapedType::isStaticShape(strides);
}

bool execution::assumesLayouts(ArrayRef<Operation *> program) {
  auto visit = [](Operation *op) {
    bool assumes = false;
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      assumes = function.isExternal() &&
                llvm::any_of(function.getArgumentTypes(), hasDynamicLayout);
    else if (isa<memref::CastOp, memref::CollapseShapeOp,
                 memref::ExtractAlignedPointerAsIndexOp,
                 memref::ReinterpretCastOp>(op))
      assumes = hasDynamicLayout(op->getOperand(0).getType());
    return assumes ? WalkResult::interrupt() : WalkResult::advance();
  };
  return llvm::any_of(program, [&](Operation *symbol) {
    return symbol->walk(visit).wasInterrupted();
  });
}

void Call::addBuffer(const Port &port, Array input) {
  ArrayRef<int64_t> shape = input.getShape();
  SmallVector<int64_t> strides(shape.size(), ShapedType::kDynamic);
  int64_t offset = 0;
  if (auto memref = dyn_cast<MemRefType>(port.type))
    std::tie(strides, offset) = memref.getStridesAndOffset();
  bool gaps = leavesGaps && isa<MemRefType>(port.type);
  if (ShapedType::isDynamic(offset))
    offset = gaps ? kAlignment : 0;

  // Each stride that the type leaves open steps over all that is laid out.
  int64_t extent = 1, lowest = 0;
  auto layOut = [&](size_t dim) {
    int64_t reach = std::max<int64_t>(shape[dim] - 1, 0) * strides[dim];
    extent += std::abs(reach);
    lowest += std::min<int64_t>(reach, 0);
  };
  for (size_t dim = 0; dim < shape.size(); ++dim)
    if (ShapedType::isStatic(strides[dim]))
      layOut(dim);
  for (size_t dim = shape.size(); dim-- > 0;) {
    if (ShapedType::isDynamic(strides[dim])) {
      strides[dim] = gaps ? extent + 1 : extent;
      layOut(dim);
    }
  }

  int64_t width = port.element.getBytes();
  int64_t before = std::max<int64_t>(-(offset + lowest), 0) * width;
  std::vector<char> storage(before + kAlignment +
                            (std::max<int64_t>(offset, 0) + extent) * width);
  // With no allocated pointer, a callee that frees its argument does no harm.
  std::vector<int64_t> descriptor = {
      0, int64_t(llvm::alignAddr(&storage[before], llvm::Align(kAlignment))),
      offset};
  llvm::append_range(descriptor, shape);
  llvm::append_range(descriptor, strides);
  if (port.isUnranked())
    llvm::append_values(argumentWords, int64_t(shape.size()),
                        reinterpret_cast<int64_t>(descriptor.data()));
  else
    llvm::append_range(argumentWords, descriptor);
  buffers.push_back(
      {std::move(input), std::move(storage), std::move(descriptor)});
}

Call::Call(const Signature &signature, ArrayRef<Array> inputs, bool leavesGaps)
    : signature(signature), leavesGaps(leavesGaps) {
  buffers.reserve(inputs.size() + signature.results.size());
  for (auto [port, input] : llvm::zip_equal(signature.arguments, inputs))
    addBuffer(port, input.convertTo(port.element));
  for (const Port &port : signature.results) {
    if (port.isBuffer())
      resultWords.resize(resultWords.size() + countWords(port));
    else
      addBuffer(port, Array(port.element, port.getShape()));
  }
  for (int64_t &word : argumentWords)
    pointers.push_back(&word);
  pointers.push_back(resultWords.data());
}

static char *getFirstElement(const int64_t *descriptor,
                             const ElementType &type) {
  return reinterpret_cast<char *>(descriptor[1]) +
         descriptor[2] * int64_t(type.getBytes());
}

void Call::loadInputs() {
  for (const Buffer &buffer : buffers)
    scatter(
        buffer.input,
        getFirstElement(buffer.descriptor.data(), buffer.input.getType()),
        ArrayRef(buffer.descriptor).take_back(buffer.input.getShape().size()));
}

static Array readArray(const int64_t *descriptor, size_t rank,
                       const ElementType &type) {
  ArrayRef<int64_t> shape(descriptor + kFixedWords, rank);
  if (!countBytes(type, shape))
    llvm::report_fatal_error("a result has a negative or impossible size");
  return gather(type, shape, getFirstElement(descriptor, type),
                {shape.end(), rank});
}

std::vector<Output> Call::readOutputs() const {
  auto readBuffer = [](const Buffer &buffer) {
    return readArray(buffer.descriptor.data(), buffer.input.getShape().size(),
                     buffer.input.getType());
  };
  auto readResult = [](const Port &port, const int64_t *words) {
    if (port.isUnranked())
      return readArray(reinterpret_cast<const int64_t *>(words[1]), words[0],
                       port.element);
    return readArray(words, port.getShape().size(), port.element);
  };

  std::vector<Output> outputs;
  const int64_t *words = resultWords.data();
  size_t nextBox = signature.arguments.size();
  for (auto [position, port] : llvm::enumerate(signature.results)) {
    outputs.push_back({Output::Result, concatText("result ", position),
                       port.isBuffer() ? readResult(port, words)
                                       : readBuffer(buffers[nextBox++]),
                       /*written=*/true});
    words += port.isBuffer() ? countWords(port) : 0;
  }
  for (auto [position, port] : llvm::enumerate(signature.arguments)) {
    if (!isa<BaseMemRefType>(port.type))
      continue;
    Array data = readBuffer(buffers[position]);
    bool written = !buffers[position].input.getBytes().equals(data.getBytes());
    outputs.push_back({Output::Argument, concatText("argument ", position),
                       std::move(data), written});
  }
  return outputs;
}
