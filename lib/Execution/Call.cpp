//===- Call.cpp - Passing arrays to and from compiled code ----------------===//

#include "Call.h"

#include "StridedCopy.h"
#include "scalpel/Support/Decision.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// As much as bufferization assumes of any buffer.
static constexpr size_t kAlignment = 64;

static bool hasDynamicLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity() || !memref.isStrided())
    return false;
  auto [strides, offset] = memref.getStridesAndOffset();
  return ShapedType::isDynamic(offset) || !ShapedType::isStaticShape(strides);
}

bool execution::assumesLayouts(Operation *symbol) {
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
  return symbol->walk(visit).wasInterrupted();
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
      resultWords.resize(resultWords.size() + port.countWords());
    else
      addBuffer(port, Array(port.element, port.getShape()));
  }
  auto addTable = [&](ArrayRef<int64_t> words) {
    int64_t allocated = 0, aligned = reinterpret_cast<int64_t>(words.data()),
            offset = 0, size = words.size() * sizeof(int64_t), stride = 1;
    llvm::append_values(tableWords, allocated, aligned, offset, size, stride);
  };
  if (signature.usesTables) {
    addTable(argumentWords);
    addTable(resultWords);
  }
  for (int64_t &word : signature.usesTables ? tableWords : argumentWords)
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
    words += port.isBuffer() ? port.countWords() : 0;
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
