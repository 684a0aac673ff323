//===- Array.cpp - The data that functions take and return ----------------===//

#include "scalpel/Execution/Array.h"

#include "scalpel/Support/Decision.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

using namespace mlir;
using namespace mlir::scalpel;

static_assert(std::numeric_limits<Number>::digits >= 64);
static_assert(llvm::endianness::native == llvm::endianness::little);

std::optional<ElementType> ElementType::get(Type type) {
  if (type.isIndex())
    return getInteger(64, /*isSigned=*/true);
  if (!type.isIntOrFloat())
    return std::nullopt;
  unsigned bits = type.getIntOrFloatBitWidth();
  if (bits == 0 || bits > 64)
    return std::nullopt;
  auto floatType = dyn_cast<FloatType>(type);
  if (!floatType)
    return getInteger(bits, bits > 1 && !type.isUnsignedInteger());
  if (bits % 8 != 0 || floatType.isTF32())
    return std::nullopt;
  return getFloat(floatType.getFloatSemantics());
}

ElementType ElementType::getFloat(const llvm::fltSemantics &semantics) {
  return {Float, APFloat::getSizeInBits(semantics),
          APFloat::SemanticsToEnum(semantics)};
}

ElementType ElementType::getInteger(unsigned bits, bool isSigned) {
  return {isSigned ? Signed : Unsigned, bits};
}

size_t ElementType::getBytes() const {
  return llvm::PowerOf2Ceil(llvm::divideCeil(bits, 8));
}

std::string ElementType::str() const {
  if (kind != Float)
    return concatText(kind == Signed || bits == 1 ? "i" : "ui", bits);
  return concatText(semantics == APFloat::S_BFloat ? "bf" : "f", bits);
}

bool ElementType::operator==(const ElementType &other) const {
  return kind == other.kind && bits == other.bits &&
         semantics == other.semantics && scale == other.scale &&
         zeroPoint == other.zeroPoint;
}

Array::Array(ElementType type, ArrayRef<int64_t> shape)
    : type(type), shape(shape), bytes(*countBytes(type, shape)) {}

static double decodeFloat(const ElementType &type, uint64_t word) {
  if (type.semantics == APFloat::S_IEEEsingle)
    return std::bit_cast<float>(static_cast<uint32_t>(word));
  return APFloat(APFloat::EnumToSemantics(type.semantics),
                 APInt(type.bits, word))
      .convertToDouble();
}

static uint64_t encodeFloat(const ElementType &type, double value) {
  if (type.semantics == APFloat::S_IEEEsingle)
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  APFloat rounded(value);
  bool losesInfo;
  rounded.convert(APFloat::EnumToSemantics(type.semantics),
                  APFloat::rmNearestTiesToEven, &losesInfo);
  return rounded.bitcastToAPInt().getZExtValue();
}

Number Array::get(size_t position) const {
  uint64_t word = 0;
  size_t width = type.getBytes();
  std::memcpy(&word, &bytes[position * width], width);
  if (type.kind == ElementType::Float)
    return decodeFloat(type, word);
  Number whole = type.kind == ElementType::Signed
                     ? Number(llvm::SignExtend64(word, type.bits))
                     : Number(word & llvm::maxUIntN(type.bits));
  return type.scale == 0 ? whole : type.scale * (whole - type.zeroPoint);
}

static uint64_t encodeInteger(const ElementType &type, Number value) {
  if (std::isnan(value))
    value = 0;
  value = type.scale == 0 ? std::nearbyint(value)
                          : std::nearbyint(value / type.scale) + type.zeroPoint;
  if (type.kind == ElementType::Unsigned)
    return std::clamp<Number>(value, 0, llvm::maxUIntN(type.bits));
  return static_cast<int64_t>(std::clamp<Number>(
      value, llvm::minIntN(type.bits), llvm::maxIntN(type.bits)));
}

void Array::set(size_t position, Number value) {
  uint64_t word = type.kind == ElementType::Float ? encodeFloat(type, value)
                                                  : encodeInteger(type, value);
  size_t width = type.getBytes();
  std::memcpy(&bytes[position * width], &word, width);
}

Array Array::convertTo(const ElementType &newType) const {
  if (newType == type)
    return *this;
  Array converted(newType, shape);
  for (size_t position = 0, end = size(); position < end; ++position)
    converted.set(position, get(position));
  return converted;
}

std::optional<int64_t> scalpel::countBytes(const ElementType &type,
                                           ArrayRef<int64_t> shape) {
  if (llvm::is_contained(shape, 0))
    return 0;
  int64_t bytes = type.getBytes();
  for (int64_t size : shape)
    if (size < 0 || llvm::MulOverflow(bytes, size, bytes))
      return std::nullopt;
  return bytes;
}

std::string scalpel::formatShape(ArrayRef<int64_t> shape) {
  if (shape.empty())
    return "scalar";
  auto format = [](int64_t size) {
    return ShapedType::isDynamic(size) ? "?" : std::to_string(size);
  };
  return llvm::join(llvm::map_range(shape, format), "x");
}
