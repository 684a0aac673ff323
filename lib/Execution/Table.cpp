//===- Table.cpp - Parking values in memory -------------------------------===//

#include "Table.h"

#include "Signature.h"
#include "TensorUses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// It takes the table, and then either takes a value or gives one.
static constexpr StringLiteral kAccessName = "__scalpel.access";
static constexpr StringLiteral kOffsetName = "offset";

MemRefType Table::getType(MLIRContext *context) {
  return MemRefType::get({ShapedType::kDynamic}, IntegerType::get(context, 8));
}

/// What stands in the table for a value of `type`.
static Type getStoredType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && !tensor.getEncoding() &&
                 MemRefType::isValidElementType(tensor.getElementType())
             ? MemRefType::get(tensor.getShape(), tensor.getElementType())
             : type;
}

size_t Table::countWords(Type type) {
  if (auto memref = dyn_cast<MemRefType>(getStoredType(type)))
    return memref.isStrided() ? countDescriptorWords(memref.getRank()) : 0;
  return type.isIndex() ||
         (type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 64);
}

static Operation *createAccess(ImplicitLocOpBuilder &builder, size_t word,
                               ValueRange operands, TypeRange results) {
  OperationState state(builder.getLoc(), kAccessName, operands, results);
  state.addAttribute(kOffsetName, builder.getIndexAttr(word * sizeof(int64_t)));
  return builder.insert(Operation::create(state));
}

Value Table::read(ImplicitLocOpBuilder &builder, size_t word, Type type) const {
  return createAccess(builder, word, buffer, type)->getResult(0);
}

void Table::write(ImplicitLocOpBuilder &builder, size_t word,
                  Value value) const {
  createAccess(builder, word, {buffer, value}, {});
}

bool execution::isTableAccess(Operation *op) {
  return op->getName().getStringRef() == kAccessName;
}

static void expand(Operation *access) {
  ImplicitLocOpBuilder builder(access->getLoc(), access);
  bool isRead = access->getNumResults() != 0;
  Value value = isRead ? access->getResult(0) : access->getOperand(1);
  Type stored = getStoredType(value.getType());
  bool isTensor = stored != value.getType();
  Value offset = arith::ConstantOp::create(
      builder, access->getAttrOfType<IntegerAttr>(kOffsetName));
  Value place =
      memref::ViewOp::create(builder, MemRefType::get({}, stored),
                             access->getOperand(0), offset, ValueRange());
  if (isRead) {
    Value loaded = memref::LoadOp::create(builder, place, ValueRange());
    if (isTensor)
      loaded = bufferization::ToTensorOp::create(builder, value.getType(),
                                                 loaded, /*restrict=*/true,
                                                 /*writable=*/true);
    value.replaceAllUsesWith(loaded);
  } else {
    // A later op may update the tensor in place.
    if (isTensor)
      value = bufferization::ToBufferOp::create(builder, stored,
                                                createCopy(builder, value));
    memref::StoreOp::create(builder, value, place, ValueRange());
  }
  access->erase();
}

void execution::expandTableAccesses(ModuleOp module) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, bufferization::BufferizationDialect,
                    memref::MemRefDialect>();
  module.walk([](Operation *op) {
    if (isTableAccess(op))
      expand(op);
  });
}
